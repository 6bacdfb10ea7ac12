package lib.scopecheck.programs.falco_driver_loader_test

import data.testing

test_a_namespace_makes_it_read_falco_s_settings if {
	testing.changes(
		{"image": "falcosecurity/falco-driver-loader:0.42.0"},
		{"env": testing.env({"FALCOCTL_DRIVER_CONFIG_NAMESPACE": "shop", "FALCOCTL_DRIVER_CONFIG_CONFIGMAP": "falco"})},
	) == {"+ get configmaps named falco in shop"}
}
