package lib.scopecheck.programs.kube_rbac_proxy_test

import data.testing

_image := "registry.example/kubebuilder/kube-rbac-proxy:v0.13.1"

test_it_delegates_both_reviews if {
	testing.needs({"image": _image}) == {
		"create tokenreviews.authentication.k8s.io cluster-wide",
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
	}
}

test_an_issuer_checks_the_tokens if {
	testing.needs({"image": _image, "args": ["--oidc-issuer=https://id.example"]}) == {"create subjectaccessreviews.authorization.k8s.io cluster-wide"}
}
