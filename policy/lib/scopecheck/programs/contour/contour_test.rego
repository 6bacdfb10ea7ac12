package lib.scopecheck.programs.contour_test

import data.testing

_needs(args, settings) := testing.needs({
	"image": "ghcr.io/projectcontour/contour:v1.33.6",
	"args": args,
	"files": [{"path": "/contour.yaml", "text": "", "data": settings}],
})

test_a_gateway_adds_the_kinds_that_are_not_disabled if {
	args := ["serve", "--config-path=/contour.yaml", "--disable-feature=tlsroutes"]
	added := _needs(args, {"gateway": {"gatewayRef": {"name": "a"}}}) - _needs(args, {})
	"list,watch tcproutes.gateway.networking.k8s.io cluster-wide" in added
	not "list,watch tlsroutes.gateway.networking.k8s.io cluster-wide" in added
}

test_certificates if _needs(["certgen", "--kube", "--overwrite", "--namespace=edge"], {}) == {"create,update secrets in edge"}
