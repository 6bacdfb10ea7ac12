package lib.scopecheck.programs.secrets_store_csi_driver_test

import data.testing

test_rotation_is_the_kubelet_s_from_1_6 if {
	rotating := {"args": ["--enable-secret-rotation=true"]}

	testing.changes({"image": "registry.k8s.io/csi-secrets-store/driver:v1.5.4"}, rotating) == {"+ optional list,watch secrets cluster-wide"}
	testing.changes({"image": "registry.k8s.io/csi-secrets-store/driver:v1.6.0"}, rotating) == set()
}
