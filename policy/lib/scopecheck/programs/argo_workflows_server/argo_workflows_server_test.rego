package lib.scopecheck.programs.argo_workflows_server_test

import data.testing

_base := testing.needs({"image": "quay.io/argoproj/argocli:v3.7.0", "args": ["server"]})

test_defaults if {
	_base == {
		"get configmaps named workflow-controller-configmap in demo",
		"list,watch workflowtemplates.argoproj.io cluster-wide",
		"optional list,watch workflows.argoproj.io cluster-wide",
	}
}

test_single_sign_on if {
	needs := testing.needs({
		"image": "quay.io/argoproj/argocli:v3.7.0",
		"args": ["server", "--auth-mode=sso"],
		"config_maps": {"workflow-controller-configmap": {"sso": "{clientSecret: {name: oidc}, rbac: {enabled: true}}"}},
	})
	needs - _base == {
		"create secrets in demo",
		"get secrets named oidc in demo",
		"get secrets named sso in demo",
		"list,watch serviceaccounts cluster-wide",
	}
	_base - needs == set()
}

test_the_command_line_client_is_unknown if {
	testing.needs({"image": "quay.io/argoproj/argocli:v3.7.0", "args": ["submit"]}) == set()
}

test_server_mode if {
	needs := testing.needs({"image": "quay.io/argoproj/argocli:v3.7.0", "args": ["server", "--auth-mode=server"]})
	needs - _base == {
		"optional delete pods cluster-wide",
		"optional get pods/log cluster-wide",
		"optional get,list,watch cronworkflows.argoproj.io cluster-wide",
		"optional get,list,watch workflows.argoproj.io cluster-wide",
		"optional get,list,watch workflowtemplates.argoproj.io cluster-wide",
		"optional list sensors.argoproj.io cluster-wide",
		"optional list workfloweventbindings.argoproj.io cluster-wide",
	}
	_base - needs == set()
}
