package lib.scopecheck.programs.csi_driver_nfs_test

import data.testing

test_asks_nothing if testing.needs({"image": "registry.k8s.io/sig-storage/nfsplugin:v4.13.4"}) == set()
