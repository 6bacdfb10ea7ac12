package lib.scopecheck.programs.longhorn_ui_test

import data.testing

test_asks_nothing if testing.needs({"image": "longhornio/longhorn-ui:v1.12.1"}) == set()
