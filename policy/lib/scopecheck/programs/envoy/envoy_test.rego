package lib.scopecheck.programs.envoy_test

import data.testing

test_asks_nothing if testing.needs({"image": "envoyproxy/envoy:v1.34.5"}) == set()
