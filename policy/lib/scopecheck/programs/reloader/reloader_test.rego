package lib.scopecheck.programs.reloader_test

import data.testing

_base := testing.needs({"image": "ghcr.io/stakater/reloader:v1.4.21"})

test_it_patches_from_1_4_3 if {
	testing.needs({"image": "ghcr.io/stakater/reloader:v1.4.2"}) - _base == {
		"list,update deployments.apps cluster-wide",
		"optional update daemonsets.apps cluster-wide",
		"optional update statefulsets.apps cluster-wide",
	}
}

test_selector_election_and_ignored_kinds if {
	needs := testing.needs({
		"image": "ghcr.io/stakater/reloader:v1.4.21",
		"args": ["--namespace-selector=a=b", "--enable-ha", "--resources-to-ignore=configMaps", "--ignored-workload-types=jobs,cronjobs"],
	})
	needs - _base == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named stakater-reloader-lock in demo",
		"list,watch namespaces cluster-wide",
	}
	_base - needs == {
		"list,watch configmaps cluster-wide",
		"optional list cronjobs.batch cluster-wide",
		"optional list jobs.batch cluster-wide",
	}
}

test_only_reports_in_one_namespace if {
	testing.needs({
		"image": "ghcr.io/stakater/reloader:v1.4.21",
		"args": ["--webhook-url=http://hook"],
		"env": [{"name": "KUBERNETES_NAMESPACE", "value": "shop"}],
	}) == {
		"list,watch configmaps in shop",
		"list,watch secrets in shop",
	}
}

test_it_reads_a_deployment_again_only_after_a_conflict if {
	testing.changes({"image": "stakater/reloader:v1.4.4"}, {"image": "stakater/reloader:v1.4.5"}) == {
		"- get deployments.apps cluster-wide",
		"+ optional get deployments.apps cluster-wide",
	}
}
