package lib.scopecheck.programs.metallb_controller_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["quay.io/metallb/controller", version]), "args": args})

test_version_0_15_counts_addresses if _needs("0.15.0", []) - _needs("0.14.9", []) == {"update ipaddresspools.metallb.io/status in demo"}

test_a_webhook_alone_allocates_nothing if {
	"update services/status cluster-wide" in (_needs("0.16.1", []) - _needs("0.16.1", ["--webhook-mode=onlywebhook"]))
}
