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

test_the_variable_for_events_turns_them_off if {
	changes := testing.changes({"image": "argoprojlabs/argocd-image-updater:v1.2.0", "args": ["run"]}, {"env": testing.env({"IMAGE_UPDATER_KUBE_EVENTS": "true"})})
	changes == {"- optional create events in any namespace"}
}

test_its_own_namespace_comes_from_a_variable if {
	updater := {"image": "argoprojlabs/argocd-image-updater:v1.3.0", "args": ["run"], "env": testing.env({"POD_NAMESPACE": "shop"})}
	"list,watch applications.argoproj.io in shop" in testing.needs(updater)
}
