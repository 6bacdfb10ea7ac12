package lib.scopecheck.programs.argo_workflows_server_test

import data.testing

_base := testing.needs({"image": "quay.io/argoproj/argocli:v3.7.0", "args": ["server"]})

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

test_server_mode_was_the_default_before_3_1 if {
	"optional get pods/log cluster-wide" in testing.needs({"image": "quay.io/argoproj/argocli:v3.7.0", "args": ["server", "--auth-mode=server"]})
	"optional get pods/log cluster-wide" in testing.needs({"image": "quay.io/argoproj/argocli:v3.0.0", "args": ["server"]})
	not "optional get pods/log cluster-wide" in _base
}

test_certificate_from_a_secret if {
	server := {"image": "argoproj/argocli:v3.7.0", "args": ["server"]}
	testing.changes(server, {"args": ["server", "--tls-certificate-secret-name=tls"]}) == {"+ get secrets named tls in demo"}
	testing.changes(server, {"args": ["server", "--tls-certificate-secret-name=tls", "--secure=false"]}) == set()
}
