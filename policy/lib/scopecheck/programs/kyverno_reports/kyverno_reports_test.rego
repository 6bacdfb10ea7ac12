package lib.scopecheck.programs.kyverno_reports_test

import data.testing

_base := testing.needs({"image": "kyverno/reports-controller:v1.19.0"})

test_openreports_take_the_place_of_policy_reports if {
	needs := testing.needs({"image": "kyverno/reports-controller:v1.19.0", "args": ["--openreportsEnabled=true"]})
	needs - _base == {
		"create,delete,get,list,update,watch clusterreports.openreports.io cluster-wide",
		"create,delete,get,list,update,watch reports.openreports.io cluster-wide",
	}
	_base - needs == {
		"create,delete,get,list,update,watch clusterpolicyreports.wgpolicyk8s.io cluster-wide",
		"create,delete,get,list,update,watch policyreports.wgpolicyk8s.io cluster-wide",
	}
}

test_reports_on_admission_policies if {
	needs := testing.needs({"image": "kyverno/reports-controller:v1.19.0", "args": ["--validatingAdmissionPolicyReports=true"]})
	needs - _base == {
		"list,watch validatingadmissionpolicies.admissionregistration.k8s.io cluster-wide",
		"list,watch validatingadmissionpolicybindings.admissionregistration.k8s.io cluster-wide",
	}
	_base - needs == set()
}
