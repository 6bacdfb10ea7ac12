package lib.scopecheck.programs.vpa_admission_controller_test

import data.testing

_needs(args) := testing.needs({"image": "registry.k8s.io/autoscaling/vpa-admission-controller:1.7.1", "args": args})

test_registers_its_webhook_by_default if {
	_needs([]) - _needs(["--register-webhook=false"]) == {
		"create mutatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"delete,get mutatingwebhookconfigurations.admissionregistration.k8s.io named vpa-webhook-config cluster-wide",
	}
}
