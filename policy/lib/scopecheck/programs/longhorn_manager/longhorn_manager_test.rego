package lib.scopecheck.programs.longhorn_manager_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["longhornio/longhorn-manager", version]), "command": ["longhorn-manager", "-d"], "args": args})

test_version_1_7_watches_more if {
	_needs("1.7.0", ["daemon"]) - _needs("1.6.0", ["daemon"]) == {"list,watch endpoints in demo", "list,watch leases.coordination.k8s.io in demo"}
}

test_a_given_folder_saves_the_probe if {
	_needs("1.12.1", ["deploy-driver"]) - _needs("1.12.1", ["deploy-driver", "--kubelet-root-dir=/k"]) == {"create,delete,get pods in demo", "get pods/log in demo"}
}
