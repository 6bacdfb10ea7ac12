package lib.scopecheck.programs.flux_helm_controller_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["ghcr.io/fluxcd/helm-controller", version]), "args": args})

test_watches_configuration_since_1_4_unless_a_gate_stops_it if {
	_needs("1.4.0", []) - _needs("1.3.0", []) == {"list,watch configmaps cluster-wide", "list,watch secrets cluster-wide"}
	_needs("1.6.0", ["--feature-gates=DisableConfigWatchers=true"]) == _needs("1.3.0", [])
}
