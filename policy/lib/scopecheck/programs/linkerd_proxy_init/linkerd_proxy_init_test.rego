package lib.scopecheck.programs.linkerd_proxy_init_test

import data.testing

test_asks_nothing if testing.needs({"image": "cr.l5d.io/linkerd/proxy-init:v2.4.3"}) == set()
