package lib.scopecheck.programs.trust_package_test

import data.testing

test_copies_a_file if {
	testing.coverage({
		"image": "quay.io/jetstack/trust-pkg-debian-bookworm:20230311.0",
		"args": ["/copyandmaybepause", "/debian-package", "/packages"],
	}) == "known"
}
