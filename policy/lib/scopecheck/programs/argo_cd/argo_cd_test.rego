package lib.scopecheck.programs.argo_cd_test

import data.testing

_base := testing.needs({"image": "quay.io/argoproj/argocd:v3.1.0", "args": ["/usr/local/bin/argocd-application-controller"]})

test_applications_in_any_namespace if {
	needs := testing.needs({
		"image": "quay.io/argoproj/argocd:v3.1.0",
		"args": ["/usr/local/bin/argocd-application-controller"],
		"env": [{"name": "ARGOCD_APPLICATION_NAMESPACES", "value": "team-*"}],
	})
	needs - _base == {"list,watch applications.argoproj.io cluster-wide"}
	_base - needs == {"list,watch applications.argoproj.io in demo"}
}

test_the_server_edits_in_the_namespaces_that_are_no_patterns if {
	changes := testing.changes({"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd-server"]}, {"args": ["--application-namespaces=shop,team-*"]})
	{line | some line in changes; startswith(line, "+ optional create")} == {
		"+ optional create events in shop",
		"+ optional create,delete,patch,update applications.argoproj.io in shop",
	}
}

test_the_application_set_controller_elects_when_told if {
	controller := {"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd-applicationset-controller"]}
	testing.changes(controller, {"args": ["--enable-leader-election"]}) == {
		"+ create leases.coordination.k8s.io in demo",
		"+ get,update leases.coordination.k8s.io named 58ac56fa.applicationsets.argoproj.io in demo",
	}
}

test_self_service_notifications if {
	testing.needs({"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd-notifications"], "args": ["--self-service-notification-enabled"]}) == {
		"list,watch applications.argoproj.io in demo",
		"list,watch appprojects.argoproj.io in demo",
		"list,watch configmaps named argocd-notifications-cm cluster-wide",
		"list,watch secrets named argocd-notifications-secret cluster-wide",
		"patch applications.argoproj.io in demo",
	}
}

test_redis_password if {
	testing.needs({"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd"], "args": ["admin", "redis-initial-password"]}) == {
		"create secrets in demo",
		"get secrets named argocd-redis in demo",
	}
}

test_the_command_line_client_is_unknown if {
	testing.coverage({"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd-repo-server"]}) == "known"
	testing.coverage({"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd"], "args": ["app", "sync"]}) == "unknown"
}

test_the_controller_syncs_in_further_namespaces if {
	controller := {"image": "quay.io/argoproj/argocd:v3.5.1", "args": ["argocd-application-controller"]}
	changes := testing.changes(controller, {"env": testing.env({"ARGOCD_APPLICATION_NAMESPACES": "shop,team-*"})})
	{line | some line in changes; not endswith(line, " in demo")} == {
		"+ list,watch applications.argoproj.io cluster-wide",
		"+ optional get,patch applications.argoproj.io in shop",
	}
}
