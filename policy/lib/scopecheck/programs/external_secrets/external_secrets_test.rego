package lib.scopecheck.programs.external_secrets_test

import data.testing

test_controller if {
	testing.needs({"image": "external-secrets/external-secrets:v0.20.0"}) == {
		"create,update secrets cluster-wide",
		"list,watch clusterexternalsecrets.external-secrets.io cluster-wide",
		"list,watch clusterpushsecrets.external-secrets.io cluster-wide",
		"list,watch clustersecretstores.external-secrets.io cluster-wide",
		"list,watch externalsecrets.external-secrets.io cluster-wide",
		"list,watch generatorstates.generators.external-secrets.io cluster-wide",
		"list,watch namespaces cluster-wide",
		"list,watch pushsecrets.external-secrets.io cluster-wide",
		"list,watch secrets cluster-wide",
		"list,watch secretstores.external-secrets.io cluster-wide",
		"optional create,delete,update externalsecrets.external-secrets.io cluster-wide",
		"optional create,patch events cluster-wide",
		"optional update namespaces cluster-wide",
		"update externalsecrets.external-secrets.io/status cluster-wide",
	}
}

test_controller_in_one_namespace if {
	testing.needs({
		"image": "external-secrets/external-secrets:v0.10.0",
		"args": ["--namespace=shop", "--enable-cluster-store-reconciler=false", "--enable-cluster-external-secret-reconciler=false", "--enable-leader-election"],
	}) == {
		"create leases.coordination.k8s.io in demo",
		"create,update secrets in shop",
		"get externalsecrets.external-secrets.io/status in shop",
		"get,update leases.coordination.k8s.io named external-secrets-controller in demo",
		"list,watch externalsecrets.external-secrets.io in shop",
		"list,watch pushsecrets.external-secrets.io in shop",
		"list,watch secrets in shop",
		"list,watch secretstores.external-secrets.io in shop",
		"optional create,patch events in shop",
		"patch externalsecrets.external-secrets.io/status in shop",
	}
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
