package lib.scopecheck.programs.linkerd_controller_test

import data.testing

_needs(tag, args) := testing.needs({"image": concat(":", ["cr.l5d.io/linkerd/controller", tag]), "args": args})

test_a_stable_release_is_older_than_the_edge_releases if {
	"create tokenreviews.authentication.k8s.io cluster-wide" in _needs("edge-26.8.3", ["identity"])
	"optional create tokenreviews.authentication.k8s.io cluster-wide" in _needs("stable-2.14.10", ["identity"])
}
