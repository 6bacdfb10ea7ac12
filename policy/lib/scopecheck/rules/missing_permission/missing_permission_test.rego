package lib.scopecheck.rules.missing_permission_test

import data.lib.scopecheck.rules.missing_permission
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := missing_permission.findings with input as given
}

shop(resource) := wired.needing(wired.running("shop", "shop"), resource)

bound := [wired.role("shop"), wired.binding("shop", "shop", "shop")]

test_a_need_that_the_role_does_not_meet if {
	findings := missing_permission.findings with input as testing.release(array.concat([shop("secrets")], bound))
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/shop",
		"summary": "Deployment demo/shop cannot get secrets in namespace demo",
		"notes": [{"label": "needs", "text": "its scopecheck/needs annotation says so"}, {"label": "has", "text": "no rule on secrets in Role demo/shop"}],
		"fix": `add to Role demo/shop the rule {apiGroups: [""], resources: [secrets], verbs: [get]}`,
		"permission": {"verbs": ["get"], "apiGroup": "", "resource": "secrets", "namespace": "demo"},
		"key": "own false",
		"causes": ["Deployment/demo/shop get secrets "],
		"at": {"document": 1, "path": ["rules"]},
		"related": [],
		"extra": {},
	}}
}

test_a_need_that_is_met if found(testing.release(array.concat([shop("pods")], bound))) == set()

test_an_account_with_no_binding if {
	found(testing.release([shop("pods")])) == {"warning: Deployment demo/shop cannot get pods in namespace demo"}
}

test_a_role_from_elsewhere if {
	found(testing.release([shop("pods"), testing.binding("RoleBinding", "ClusterRole", "platform-reader", "shop")])) == {"skipped: Deployment demo/shop: not checked whether it can get pods in namespace demo, since the input does not hold ClusterRole platform-reader"}
}
