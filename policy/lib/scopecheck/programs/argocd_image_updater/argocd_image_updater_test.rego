package lib.scopecheck.programs.argocd_image_updater_test

import data.testing

_base := testing.needs({"image": "argoprojlabs/argocd-image-updater:v1.2.0", "args": ["run"]})

test_defaults if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named c21b75f2.argoproj.io in demo",
		"list,watch applications.argoproj.io in demo",
		"list,watch imageupdaters.argocd-image-updater.argoproj.io in demo",
	}
}

test_everywhere if {
	needs := testing.needs({"image": "argoprojlabs/argocd-image-updater:v1.2.0", "args": ["run", "--watch-namespaces=*"]})
	needs - _base == {
		"list,watch applications.argoproj.io cluster-wide",
		"list,watch imageupdaters.argocd-image-updater.argoproj.io cluster-wide",
	}
	_base - needs == {
		"list,watch applications.argoproj.io in demo",
		"list,watch imageupdaters.argocd-image-updater.argoproj.io in demo",
	}
}

test_before_its_own_kind if {
	testing.needs({"image": "argoprojlabs/argocd-image-updater:v0.16.0", "args": ["run"]}) == {"list,update applications.argoproj.io in any namespace"}
}
