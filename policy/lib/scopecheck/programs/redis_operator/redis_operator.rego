package lib.scopecheck.programs.redis_operator

import data.lib.scopecheck.told

program := {
	"name": "redis-operator",
	"images": ["opstree/redis-operator", "ot-container-kit/redis-operator/redis-operator"],
	"complete": true,
	"source": "https://github.com/OT-CONTAINER-KIT/redis-operator",
	"read": ["0.26.0"],
	"files": ["internal/cmd/manager", "internal/controller", "internal/k8sutils"],
}

needs := [object.union({"in": told.values(["$WATCH_NAMESPACE"], []), "why": "it runs Redis"}, row) | not "agent" in told.words; some row in [
	{"verbs": ["list", "watch", "update"], "on": _own(["redis", "redisclusters", "redisreplications", "redissentinels"], "")},
	{"verbs": ["update"], "on": _own(["redisclusters", "redisreplications"], "/status")},
	{"verbs": ["get", "list", "watch", "create", "update"], "on": ["statefulsets.apps", "services"]},
	{"verbs": ["get", "list", "patch"], "on": ["pods"]},
	{"verbs": ["create"], "on": ["pods/exec"], "why": "it forms clusters with redis-cli"},
	{"verbs": ["get"], "on": ["secrets", "poddisruptionbudgets.policy"]},
	{"verbs": ["list", "update", "delete"], "on": ["persistentvolumeclaims"], "optional": true, "why": "it resizes and removes volumes"},
	{"lock": "leases", "name": "6cab913b.redis.opstreelabs.in", "in": [told.namespace], "if": told.on(["--leader-elect"], false), "why": "it elects a leader"},
	{"events": "", "why": "it records events"},
]]

_own(kinds, part) := [concat("", [kind, ".redis.redis.opstreelabs.in", part]) | some kind in kinds]
