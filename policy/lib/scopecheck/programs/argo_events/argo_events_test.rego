package lib.scopecheck.programs.argo_events_test

import data.testing

test_namespaced_controller if {
	controller := {"image": "argoproj/argo-events:v1.9.0", "args": ["controller"], "env": testing.env({"NAMESPACE": "demo"})}
	count(testing.beyond(controller, "demo")) > 0
	testing.beyond(object.union(controller, {"args": ["controller", "--namespaced"]}), "demo") == set()
}

test_a_single_controller_of_old if {
	{line | some line in testing.needs({"image": "argoproj/argo-events:v1.5.0", "args": ["sensor-controller"]}); startswith(line, "list")} == {
		"list,watch deployments.apps cluster-wide",
		"list,watch sensors.argoproj.io cluster-wide",
	}
}

test_webhook if {
	testing.needs({"image": "argoproj/argo-events:v1.9.0", "args": ["webhook-service"]}) == {
		"create secrets in demo",
		"create validatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"get clusterroles.rbac.authorization.k8s.io named * cluster-wide",
		"get configmaps named extension-apiserver-authentication in kube-system",
		"get deployments.apps named * in demo",
		"get secrets named events-webhook-certs in demo",
		"get,update validatingwebhookconfigurations.admissionregistration.k8s.io named webhook.argo-events.argoproj.io cluster-wide",
	}
}
