package lib.scopecheck.programs.secrets_store_csi_driver_test

import data.testing

test_records_each_mount if {
	"create,list,update,watch secretproviderclasspodstatuses.secrets-store.csi.x-k8s.io cluster-wide" in testing.needs({"image": "registry.k8s.io/csi-secrets-store/driver:v1.6.0"})
}
