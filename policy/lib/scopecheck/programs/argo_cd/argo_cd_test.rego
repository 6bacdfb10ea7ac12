package lib.scopecheck.programs.argo_cd_test

import data.testing

_base := testing.needs({"image": "quay.io/argoproj/argocd:v3.1.0", "args": ["/usr/local/bin/argocd-application-controller"]})

test_application_controller if {
	_base == {
		"list,watch applications.argoproj.io in demo",
		"list,watch appprojects.argoproj.io in demo",
		"list,watch configmaps in demo",
		"list,watch secrets in demo",
		"optional create events in demo",
		"patch applications.argoproj.io in demo",
	}
}

test_applications_in_any_namespace if {
	needs := testing.needs({
		"image": "quay.io/argoproj/argocd:v3.1.0",
		"args": ["/usr/local/bin/argocd-application-controller"],
		"env": [{"name": "ARGOCD_APPLICATION_NAMESPACES", "value": "team-*"}],
	})
	needs - _base == {"list,watch applications.argoproj.io cluster-wide"}
	_base - needs == {"list,watch applications.argoproj.io in demo"}
}

test_server if {
	testing.needs({"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd-server"], "args": ["--application-namespaces=shop,team-*"]}) == {
		"list,watch applications.argoproj.io cluster-wide",
		"list,watch appprojects.argoproj.io in demo",
		"list,watch configmaps in demo",
		"list,watch secrets in demo",
		"optional create events in demo",
		"optional create events in shop",
		"optional create,delete,patch,update applications.argoproj.io in demo",
		"optional create,delete,patch,update applications.argoproj.io in shop",
		"optional list,watch applicationsets.argoproj.io cluster-wide",
		"optional update secrets named argocd-secret in demo",
	}
}

test_application_set_controller if {
	testing.needs({
		"image": "quay.io/argoproj/argocd:v3.1.0",
		"command": ["argocd-applicationset-controller"],
		"args": ["--enable-leader-election"],
	}) == {
		"create leases.coordination.k8s.io in demo",
		"create,delete applications.argoproj.io in demo",
		"get,update leases.coordination.k8s.io named 58ac56fa.applicationsets.argoproj.io in demo",
		"list,watch applications.argoproj.io in demo",
		"list,watch applicationsets.argoproj.io in demo",
		"list,watch configmaps in demo",
		"list,watch secrets in demo",
		"optional list,watch appprojects.argoproj.io in demo",
		"update applicationsets.argoproj.io/status in demo",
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

test_the_repo_server_is_unknown if {
	testing.needs({"image": "quay.io/argoproj/argocd:v3.1.0", "command": ["argocd-repo-server"]}) == set()
}
