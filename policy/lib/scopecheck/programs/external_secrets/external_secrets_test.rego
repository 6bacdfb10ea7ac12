package lib.scopecheck.programs.external_secrets_test

import data.testing

test_the_flood_gate_waits_for_a_store_s_status if {
	changes := testing.changes({"image": "external-secrets/external-secrets:v0.20.0"}, {"args": ["--enable-flood-gate=false"]})
	"- patch secretstores.external-secrets.io/status cluster-wide" in changes
	"+ optional patch secretstores.external-secrets.io/status cluster-wide" in changes
}

test_one_namespace_is_enough_without_the_cluster_s_kinds if {
	controller := {
		"image": "external-secrets/external-secrets:v0.10.0",
		"args": ["--namespace=shop", "--enable-cluster-store-reconciler=false", "--enable-cluster-external-secret-reconciler=false"],
	}
	testing.beyond(controller, "shop") == set()
	"list,watch clustersecretstores.external-secrets.io cluster-wide" in testing.beyond(object.union(controller, {"args": ["--namespace=shop"]}), "shop")
}

_base := testing.needs({
	"image": "external-secrets/external-secrets:v0.20.0",
	"args": ["certcontroller", "--secret-namespace=demo", "--enable-leader-election=true"],
})

test_cert_controller if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named crd-certs-controller in demo",
		"get,update secrets named external-secrets-webhook in demo",
		"list,watch customresourcedefinitions.apiextensions.k8s.io cluster-wide",
		"list,watch endpointslices.discovery.k8s.io cluster-wide",
		"list,watch validatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"update customresourcedefinitions.apiextensions.k8s.io named * cluster-wide",
		"update validatingwebhookconfigurations.admissionregistration.k8s.io named * cluster-wide",
	}
}

test_older_cert_controllers_read_endpoints if {
	needs := testing.needs({
		"image": "external-secrets/external-secrets:v0.19.0",
		"args": ["certcontroller", "--secret-namespace=demo", "--enable-leader-election=true"],
	})
	needs - _base == {"list,watch endpoints cluster-wide"}
	_base - needs == {"list,watch endpointslices.discovery.k8s.io cluster-wide"}
}

test_webhook_with_guarded_metrics if {
	testing.needs({"image": "external-secrets/external-secrets:v2.5.0", "args": ["webhook", "--metrics-auth"]}) == {
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
		"create tokenreviews.authentication.k8s.io cluster-wide",
	}
}

test_the_finalizer_s_verb_changed if {
	changes := testing.changes({"image": "external-secrets/external-secrets:v1.1.0"}, {"image": "external-secrets/external-secrets:v1.2.0"})
	"- update externalsecrets.external-secrets.io cluster-wide" in changes
	"+ patch externalsecrets.external-secrets.io cluster-wide" in changes
}
