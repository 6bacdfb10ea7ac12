package lib.scopecheck.programs.hcloud_csi_driver_test

import data.testing

test_asks_nothing if testing.needs({"image": "docker.io/hetznercloud/hcloud-csi-driver:v2.22.1"}) == set()
