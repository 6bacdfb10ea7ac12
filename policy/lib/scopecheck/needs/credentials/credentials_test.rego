package lib.scopecheck.needs.credentials_test

import data.testing

_dns := {"image": "external-dns:v0.22.0", "args": ["--source=node"]}

_with_flag(flag) := object.union(_dns, {"args": ["--source=node", flag]})

test_a_kubeconfig_takes_the_needs_from_the_pod if {
	testing.needs(_with_flag("--kubeconfig=/remote")) == {"unchecked: it takes its credentials from the file in --kubeconfig"}
	testing.needs(object.union(_dns, {"env": [{"name": "KUBECONFIG", "value": "/remote"}]})) == {"unchecked: it takes its credentials from the file in $KUBECONFIG"}
	testing.needs({"args": ["--leader-elect", "--metrics-secure", "--kubeconfig=/remote"]}) == set()
}

test_an_empty_one_or_one_with_the_pods_token_does_not if {
	own := {"path": "/own", "text": "", "data": {"users": [{"user": {"tokenFile": "/var/run/secrets/kubernetes.io/serviceaccount/token"}}]}}

	testing.needs(object.union(_with_flag("--kubeconfig=/own"), {"files": [own]})) == {"list,watch nodes cluster-wide"}
	testing.needs(_with_flag("--kubeconfig=")) == {"list,watch nodes cluster-wide"}
}
