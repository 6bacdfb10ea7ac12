package lib.scopecheck.programs.local_path_provisioner_test

import data.testing

_needs(args) := testing.needs({"image": "rancher/local-path-provisioner:v0.0.37", "args": args})

test_reads_its_config_map_unless_both_files_are_given if {
	_needs(["start", "--config=/a"]) - _needs(["start", "--config=/a", "--helper-pod-file=/b"]) == {"get configmaps named local-path-config in local-path-storage"}
}
