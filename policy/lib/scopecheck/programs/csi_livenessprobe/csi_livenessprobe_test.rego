package lib.scopecheck.programs.csi_livenessprobe_test

import data.testing

test_asks_nothing if testing.needs({"image": "registry.k8s.io/sig-storage/livenessprobe:v2.19.0"}) == set()
