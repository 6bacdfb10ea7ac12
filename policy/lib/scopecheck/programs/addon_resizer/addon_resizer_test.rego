package lib.scopecheck.programs.addon_resizer_test

import data.testing

_needs(version, args) := testing.needs({
	"image": concat(":", ["registry.k8s.io/autoscaling/addon-resizer", version]),
	"command": array.concat(["/pod_nanny", "--deployment=web"], args),
})

test_updates_its_deployment_before_it_patched_it if {
	_needs("1.8.11", ["--pod=web-0"]) == {
		"list nodes cluster-wide",
		"get pods named web-0 in demo",
		"get deployments.apps named web in demo",
		"update deployments.apps named web in demo",
	}
}

test_counts_from_metrics_or_containers if {
	resizing := {"get deployments.apps named web in shop", "patch deployments.apps named web in shop"}
	_needs("1.8.24", ["--namespace=shop", "--use-metrics=true"]) == resizing | {"get /metrics cluster-wide"}
	_needs("1.8.24", ["--namespace=shop", "--scaling-mode=container-proportional"]) == resizing | {"list pods cluster-wide"}
}

test_the_second_major_version_watches if {
	_needs("2.3", []) == {
		"list nodes cluster-wide",
		"list,watch nodes cluster-wide",
		"list,watch pods in demo",
		"list,watch deployments.apps in demo",
		"update deployments.apps named web in demo",
	}
}
