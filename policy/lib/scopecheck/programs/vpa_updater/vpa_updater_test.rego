package lib.scopecheck.programs.vpa_updater_test

import data.testing

_needs(version) := testing.needs({"image": concat(":", ["registry.k8s.io/autoscaling/vpa-updater", version]), "args": ["--vpa-object-namespace=shop"]})

test_narrows_its_targets_only_since_1_6 if {
	"list,watch deployments.apps cluster-wide" in _needs("1.5.0")
	"list,watch deployments.apps in shop" in _needs("1.6.0")
}
