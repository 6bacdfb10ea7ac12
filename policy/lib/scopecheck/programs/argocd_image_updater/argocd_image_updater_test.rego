package lib.scopecheck.programs.argocd_image_updater_test

import data.testing

_base := testing.needs({"image": "argoprojlabs/argocd-image-updater:v1.2.0", "args": ["run"]})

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
	{line | some line in testing.needs({"image": "argoprojlabs/argocd-image-updater:v0.16.0", "args": ["run"]}); not startswith(line, "optional")} == {"list,update applications.argoproj.io in any namespace"}
}
