package lib.scopecheck.programs.kube_webhook_certgen_test

import data.testing

_needs(args) := testing.needs({"image": "ghcr.io/jkroepke/kube-webhook-certgen:1.7.3", "args": array.concat(args, ["--namespace=shop", "--secret-name=tls"])})

test_create if _needs(["create"]) == {"get secrets named tls in shop", "create secrets in shop"}

test_patch_updates_both_kinds_by_default if {
	_needs(["patch", "--webhook-name=hook"]) == {
		"get secrets named tls in shop",
		"get,update validatingwebhookconfigurations.admissionregistration.k8s.io named hook cluster-wide",
		"get,update mutatingwebhookconfigurations.admissionregistration.k8s.io named hook cluster-wide",
	}
}

test_patch_mode if {
	_needs(["patch", "--webhook-name=hook", "--patch-mutating=false", "--patch-mode=patch"]) == {
		"get secrets named tls in shop",
		"get,patch validatingwebhookconfigurations.admissionregistration.k8s.io named hook cluster-wide",
	}
}

test_api_service_alone if {
	_needs(["patch", "--apiservice-name=v1.example.com"]) == {
		"get secrets named tls in shop",
		"get,update apiservices.apiregistration.k8s.io named v1.example.com cluster-wide",
	}
}
