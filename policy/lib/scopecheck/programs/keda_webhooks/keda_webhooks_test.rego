package lib.scopecheck.programs.keda_webhooks_test

import data.testing

test_ignores_the_watched_namespace if {
	testing.needs({"image": "kedacore/keda-admission-webhooks:2.20.0", "env": [{"name": "WATCH_NAMESPACE", "value": "shop"}]}) == {
		"list,watch horizontalpodautoscalers.autoscaling cluster-wide",
		"list,watch scaledobjects.keda.sh cluster-wide",
		"optional create,patch events.events.k8s.io cluster-wide",
		"optional list limitranges cluster-wide",
		"optional list,watch deployments.apps cluster-wide",
		"optional list,watch statefulsets.apps cluster-wide",
	}
}

test_asks_past_its_cache if {
	testing.changes({"image": "kedacore/keda-admission-webhooks:2.20.0"}, {"args": ["--cache-miss-to-direct-client=true"]}) == {
		"+ optional get deployments.apps cluster-wide",
		"+ optional get statefulsets.apps cluster-wide",
	}
}
