package lib.scopecheck.programs.argo_events_test

import data.testing

test_namespaced_controller if {
	testing.needs({"image": "argoproj/argo-events:v1.9.0", "args": ["controller", "--namespaced"], "env": [{"name": "NAMESPACE", "value": "demo"}]}) == {
		"create configmaps in demo",
		"create deployments.apps in demo",
		"create leases.coordination.k8s.io in demo",
		"create services in demo",
		"create statefulsets.apps in demo",
		"get,update leases.coordination.k8s.io named argo-events-controller in demo",
		"list,watch configmaps in demo",
		"list,watch deployments.apps in demo",
		"list,watch eventbus.argoproj.io in demo",
		"list,watch eventsources.argoproj.io in demo",
		"list,watch sensors.argoproj.io in demo",
		"list,watch services in demo",
		"list,watch statefulsets.apps in demo",
		"update eventbus.argoproj.io/status in demo",
		"update eventsources.argoproj.io/status in demo",
		"update sensors.argoproj.io/status in demo",
	}
}

test_a_single_controller_of_old if {
	testing.needs({"image": "argoproj/argo-events:v1.5.0", "args": ["sensor-controller"]}) == {
		"create deployments.apps cluster-wide",
		"list,watch deployments.apps cluster-wide",
		"list,watch sensors.argoproj.io cluster-wide",
		"update sensors.argoproj.io/status cluster-wide",
	}
}

test_webhook if {
	testing.needs({"image": "argoproj/argo-events:v1.9.0", "args": ["webhook-service"]}) == {
		"create secrets in demo",
		"create validatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"get clusterroles.rbac.authorization.k8s.io named * cluster-wide",
		"get deployments.apps named * in demo",
		"get secrets named events-webhook-certs in demo",
		"get,update validatingwebhookconfigurations.admissionregistration.k8s.io named webhook.argo-events.argoproj.io cluster-wide",
	}
}
