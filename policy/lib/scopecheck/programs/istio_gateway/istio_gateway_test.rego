package lib.scopecheck.programs.istio_gateway_test

import data.testing

test_asks_nothing if testing.needs({"image": "auto"}) == set()
