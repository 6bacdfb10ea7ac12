package lib.scopecheck.programs.nginx_test

import data.testing

test_asks_nothing if testing.needs({"image": "nginx:1.29"}) == set()
