package lib.scopecheck.programs.dex

import data.lib.scopecheck.told

program := {
	"name": "dex",
	"images": ["dexidp/dex"],
	"commands": ["", "dex", "docker-entrypoint"],
	"complete": true,
	"source": "https://github.com/dexidp/dex",
	"read": ["2.45.1"],
	"files": ["storage/kubernetes"],
}

needs := [row | "serve" in told.words; some row in _server]

_server := [
	{"watch": []},
	{
		"verbs": ["get", "list", "create", "update", "delete"], "on": [concat("", [kind, ".dex.coreos.com"]) | some kind in _kinds],
		"if": _in_cluster, "why": "it keeps its state in the cluster",
	},
	{
		"verbs": ["create"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "optional": true, "why": "it defines the kinds that it lacks",
		"if": told.both(_in_cluster, told.at(_storage, ["config", "crdHandling"], "ensure") == "ensure"),
	},
	{"unchecked": "its configuration is not among the mounted files", "if": _storage == {}},
]

_kinds := [
	"authcodes", "authrequests", "oauth2clients", "refreshtokens", "signingkeies", "passwords", "offlinesessionses", "connectors",
	"devicerequests", "devicetokens",
]

_storage := object.union_n([told.at(told.config(word), ["storage"], {}) | some word in told.words])

_in_cluster := told.both(told.at(_storage, ["type"], "") == "kubernetes", told.at(_storage, ["config", "inCluster"], false))
