package lib.scopecheck.programs.nvidia_device_plugin_test

import data.testing

_needs(version, command) := testing.needs({"image": concat(":v", ["nvcr.io/nvidia/k8s-device-plugin", version]), "command": [command]})

test_the_plugin_asks_nothing if _needs("0.20.0", "nvidia-device-plugin") == set()

test_discovery_publishes_through_the_api_since_0_19 if {
	_needs("0.18.0", "gpu-feature-discovery") == set()
	_needs("0.19.0", "gpu-feature-discovery") == {"create,get,update nodefeatures.nfd.k8s-sigs.io in demo"}
}
