package lib.scopecheck.programs.tailscale_operator_test

import data.testing

_needs(version) := testing.needs({"image": concat(":v", ["tailscale/k8s-operator", version])})

test_version_1_84_widens_its_slices if _needs("1.84.0") - _needs("1.78.0") == {"list,watch endpointslices.discovery.k8s.io cluster-wide"}
