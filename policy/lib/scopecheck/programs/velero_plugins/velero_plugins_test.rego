package lib.scopecheck.programs.velero_plugins_test

import data.testing

test_copies_a_file if {
	testing.coverage({"image": "velero/velero-plugin-for-aws:v1.12.0"}) == "known"
}
