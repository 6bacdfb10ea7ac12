package lib.scopecheck.programs.flux_kustomize_controller_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["ghcr.io/fluxcd/kustomize-controller", version]), "args": args})

test_watches_configuration_since_1_7_unless_a_gate_stops_it if {
	_needs("1.7.0", []) - _needs("1.6.0", []) == {"list,watch configmaps cluster-wide", "list,watch secrets cluster-wide"}
	_needs("1.9.0", ["--feature-gates=DisableConfigWatchers=true"]) == _needs("1.6.0", [])
}
