package lib.scopecheck.programs.csi_driver_smb_test

import data.testing

test_asks_nothing if testing.needs({"image": "registry.k8s.io/sig-storage/smbplugin:v1.20.3"}) == set()
