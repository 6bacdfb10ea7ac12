package lib.scopecheck.programs.linkerd_proxy_test

import data.testing

test_asks_nothing if testing.needs({"image": "cr.l5d.io/linkerd/proxy:edge-26.8.3"}) == set()
