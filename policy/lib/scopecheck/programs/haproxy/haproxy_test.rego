package lib.scopecheck.programs.haproxy_test

import data.testing

test_asks_nothing if testing.needs({"image": "haproxytech/haproxy-alpine:3.3.10"}) == set()
