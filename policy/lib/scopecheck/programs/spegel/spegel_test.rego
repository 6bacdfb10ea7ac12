package lib.scopecheck.programs.spegel_test

import data.testing

test_asks_nothing if testing.needs({"image": "ghcr.io/spegel-org/spegel:v0.7.4"}) == set()
