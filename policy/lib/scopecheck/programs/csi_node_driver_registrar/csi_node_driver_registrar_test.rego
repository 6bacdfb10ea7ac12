package lib.scopecheck.programs.csi_node_driver_registrar_test

import data.testing

test_asks_nothing if testing.needs({"image": "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2.17.0"}) == set()
