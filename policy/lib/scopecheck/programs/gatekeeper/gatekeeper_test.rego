package lib.scopecheck.programs.gatekeeper_test

import data.testing

_base := testing.needs({"image": "openpolicyagent/gatekeeper:v3.23.0", "args": ["--operation=webhook"]})

test_audit_reads_every_kind if {
	needs := testing.needs({"image": "openpolicyagent/gatekeeper:v3.23.0", "args": ["--operation=webhook", "--operation=audit"]})
	needs - _base == {"optional list *.* cluster-wide"}
	_base - needs == set()
}

test_certificates_from_elsewhere if {
	needs := testing.needs({
		"image": "openpolicyagent/gatekeeper:v3.23.0",
		"args": ["--operation=webhook", "--disable-cert-rotation"],
	})
	needs - _base == set()
	_base - needs == {
		"list,watch secrets in demo",
		"list,watch validatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"update secrets named gatekeeper-webhook-server-cert in demo",
		"update validatingwebhookconfigurations.admissionregistration.k8s.io named gatekeeper-validating-webhook-configuration cluster-wide",
	}
}

test_every_replica_defined_kinds_before_3_18 if {
	needs := testing.needs({"image": "openpolicyagent/gatekeeper:v3.17.1", "args": ["--operation=webhook"]})
	needs - _base == {"create,update customresourcedefinitions.apiextensions.k8s.io cluster-wide"}
	_base - needs == set()
}
