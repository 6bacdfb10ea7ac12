package lib.scopecheck.programs.tekton_controller

import data.lib.scopecheck.told

program := {
	"name": "tekton-pipelines-controller",
	"images": ["tektoncd/pipeline/cmd/controller", "tektoncd/pipeline/controller-10a3e32792f33651396d02b6855a6e36"],
	"rebuilds": ["tekton-controller"],
	"complete": true,
	"source": "https://github.com/tektoncd/pipeline",
	"read": ["1.1.0", "1.15.0"],
	"files": ["cmd/controller/main.go", "pkg/reconciler", "pkg/pod"],
}

needs := [object.union({"in": told.values(["--namespace"], []), "why": "it runs Tasks and Pipelines"}, row) | some row in [
	{"verbs": ["get", "list", "watch", "update", "patch"], "on": ["taskruns.tekton.dev", "pipelineruns.tekton.dev"]},
	{"verbs": ["update"], "on": ["taskruns.tekton.dev/status", "pipelineruns.tekton.dev/status"]},
	{"verbs": ["create"], "on": ["taskruns.tekton.dev"]},
	{"verbs": ["get"], "on": ["tasks.tekton.dev", "pipelines.tekton.dev", "serviceaccounts", "secrets"]},
	{"watch": ["customruns.tekton.dev", "verificationpolicies.tekton.dev", "resolutionrequests.resolution.tekton.dev", "limitranges"]},
	{"verbs": ["get", "list", "watch", "create", "patch", "delete"], "on": ["pods"]},
	{"watch": ["secrets"], "optional": true, "why": "it reads the credentials for tracing"},
	{"verbs": ["get", "create", "delete"], "on": ["persistentvolumeclaims", "statefulsets.apps"], "optional": true, "why": "it makes workspaces, and keeps their pods together"},
	{"verbs": ["create"], "on": ["customruns.tekton.dev", "resolutionrequests.resolution.tekton.dev"], "optional": true, "why": "it hands work to other controllers"},
	{"watch": ["configmaps"], "in": _home, "why": "it follows its settings"},
	{"lock": "leases", "in": _home, "if": told.on(["--disable-ha"], false) == false, "why": "it elects a leader"},
	{"events": "", "why": "it records events"},
]]

_home := told.values(["$SYSTEM_NAMESPACE"], [told.namespace])
