package lib.scopecheck.programs.gatekeeper_crds

import data.lib.scopecheck.told

# The image is kubectl beside a folder of Gatekeeper's CustomResourceDefinitions.
program := {
	"name": "gatekeeper-crds",
	"images": ["openpolicyagent/gatekeeper-crds"],
	"commands": ["", "kubectl"],
	"complete": true,
	"source": "https://github.com/open-policy-agent/gatekeeper",
	"read": ["3.7.0", "3.23.0"],
	"files": ["crd.Dockerfile"],
}

needs := [
	{
		"verbs": ["get", "create", "patch"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": told.unknown,
		"if": _begins(["apply", "crds/"]), "why": "it applies Gatekeeper's definitions",
	},
	{"verbs": ["get", "patch"], "on": ["namespaces"], "names": _labelled, "if": _begins(["label", "ns"]), "why": "it labels namespaces"},
]

_begins(words) := array.slice(told.words, 0, count(words)) == words

_labelled := [word | some word in array.slice(told.words, 2, count(told.words)); not contains(word, "=")]
