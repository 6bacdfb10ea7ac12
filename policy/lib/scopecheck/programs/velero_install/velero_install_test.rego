package lib.scopecheck.programs.velero_install_test

import data.testing

_base := testing.needs({"image": "velero/velero:v1.18.1", "args": ["install", "--crds-only"]})

test_applying_patches if {
	needs := testing.needs({"image": "velero/velero:v1.18.1", "args": ["install", "--crds-only", "--apply"]})
	needs - _base == {"patch customresourcedefinitions.apiextensions.k8s.io named backups.velero.io cluster-wide"}
	_base - needs == set()
}

test_a_dry_run_asks_nothing if {
	needs := testing.needs({"image": "velero/velero:v1.18.1", "args": ["install", "--crds-only", "--dry-run"]})
	needs - _base == set()
	_base - needs == {
		"create customresourcedefinitions.apiextensions.k8s.io cluster-wide",
		"get customresourcedefinitions.apiextensions.k8s.io named backups.velero.io cluster-wide",
	}
}
