package lib.scopecheck.programs.flux_image_automation_controller_test

import data.testing

test_follows_its_namespace if {
	"list,watch gitrepositories.source.toolkit.fluxcd.io in flux" in testing.needs({
		"image": "ghcr.io/fluxcd/image-automation-controller:v1.2.1",
		"args": ["--watch-all-namespaces=false"],
		"env": [{"name": "RUNTIME_NAMESPACE", "value": "flux"}],
	})
}
