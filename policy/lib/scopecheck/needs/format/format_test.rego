package lib.scopecheck.needs.format_test

import data.lib.scopecheck.needs.format

_pods := {"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}

test_sound_needs_have_no_problems if {
	format.problems([_pods, object.union(_pods, {"resourceNames": null}), {"nonResourceURLs": ["/metrics"], "verbs": ["get"]}]) == set()
}

test_each_mistake_is_named if {
	format.problems([
		"pods",
		object.remove(_pods, ["verbs"]),
		object.remove(_pods, ["apiGroups"]),
		object.union(_pods, {"verbs": "get"}),
		object.union(_pods, {"scope": "global"}),
		object.union(_pods, {"scope": "cluster", "namespaces": ["shop"]}),
		object.union(_pods, {"nonResourceURLs": ["/metrics"]}),
		object.union(_pods, {"namespace": "shop"}),
	]) == {
		"need 1 is not a mapping",
		"need 2 has no verbs",
		`need 3 has no apiGroups; the core group is [""]`,
		"need 4 must have a list as verbs",
		`need 5 has the scope "global", which is not cluster, namespace or any`,
		"need 6 has both scope and namespaces",
		"need 7 has both resources and nonResourceURLs",
		`need 8 has the unknown key "namespace" (did you mean "namespaces"?)`,
	}
}

test_annotations_that_are_no_list_or_misspelt if {
	annotations := {"scopecheck/needs": "- [broken", "scopecheck.io/need": "[]", "scopecheck/nevr": "[]"}
	format.annotation_problems({"object": {"body": {"metadata": {"annotations": annotations}}}, "template": {}}) == {
		"annotation scopecheck/needs: it is not a list of needs, as YAML or JSON text",
		"annotation scopecheck.io/need: unknown; did you mean scopecheck/needs?",
		"annotation scopecheck/nevr: unknown; did you mean scopecheck/never?",
	}
}
