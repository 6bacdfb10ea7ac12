package lib.scopecheck.programs.reflector_test

import data.testing

test_is_known if {
	testing.coverage({"image": "emberstack/kubernetes-reflector:10.0.63"}) == "known"
}
