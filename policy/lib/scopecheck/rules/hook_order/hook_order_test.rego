package lib.scopecheck.rules.hook_order_test

import data.lib.scopecheck.rules.hook_order
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := hook_order.findings with input as given
}

pair(of_job, of_account) := [wired.annotated(wired.job("job", "job"), of_job), wired.annotated(testing.account("job"), of_account)]

by_helm(of_job, of_account) := found(testing.release(pair(of_job, of_account)))

application(objects, sync_options) := {
	"documents": [{"path": "test.yaml", "application": "shop", "contents": contents} | some contents in objects],
	"settings": {"namespace": "demo"},
	"context": {"applications": {"shop": {"syncPolicy": {"syncOptions": sync_options}}}},
}

by_argo(of_job, of_account) := found(application(pair(of_job, of_account), []))

helm(event) := {"helm.sh/hook": event}

weighed(event, weight) := {"helm.sh/hook": event, "helm.sh/hook-weight": weight}

argo(phase) := {"argocd.argoproj.io/hook": phase}

wave(number) := {"argocd.argoproj.io/sync-wave": number}

said(level, moment, reason) := {sprintf("%s: Job demo/job runs %s, but ServiceAccount demo/job %s", [level, moment, reason])}

test_a_hook_before_its_ordinary_account if {
	findings := hook_order.findings with input as testing.release(pair(helm("pre-install"), {}))
	findings == {{
		"level": "failure",
		"object": "Job/demo/job",
		"summary": "Job demo/job runs as a pre-install hook, but ServiceAccount demo/job is no hook, so it is only installed afterwards",
		"notes": [],
		"fix": "make them pre-install hooks with a lower weight or wave",
		"key": "",
		"cause": "pre-install ServiceAccount/demo/job ",
		"at": {"document": 1, "path": ["metadata"]},
	}}
}

test_helm_reads_events_in_any_case_and_by_their_old_names if {
	by_helm(helm("pre-install"), helm(" Pre-Install ,post-install")) == set()
	by_helm(helm("test"), helm("test-success")) == set()
}

test_helm_reads_weights_as_atoi_does if {
	by_helm(weighed("pre-install", "+5"), weighed("pre-install", "04")) == set()
	late := said("failure", "as a pre-install hook", "is created after it, since hooks run by weight and then by name")
	by_helm(weighed("pre-install", "4"), weighed("pre-install", "+5")) == late
	by_helm(weighed("pre-install", "-1"), weighed("pre-install", " -5")) == late
}

test_helm_drops_an_object_with_an_unknown_hook if {
	by_helm(helm("pre-install,presync"), {}) == set()
	by_helm({}, helm("pre-install,")) == said("failure", "for the life of the release", `is never created, since Helm does not know the hook "pre-install,"`)
}

test_the_upgrade_that_first_brings_an_account if {
	by_helm(helm("pre-upgrade"), {}) == said("warning", "as a pre-upgrade hook", "is no hook, so the upgrade that first brings it creates it only afterwards")
	by_helm(helm("post-upgrade"), helm("pre-install")) == said("warning", "as a post-upgrade hook", "is only created at pre-install, so the upgrade that first brings it goes without")
	by_helm(helm("post-upgrade"), {}) == set()
	found(testing.release(array.concat(pair(helm("pre-upgrade"), {}), [wired.running("web", "job")]))) == set()
}

test_a_deletion_after_a_failed_install if {
	by_helm(helm("pre-delete"), helm("pre-install")) == said("warning", "as a pre-delete hook", "is only created at pre-install, so it may be absent after a failed install")
	by_helm(helm("pre-delete"), helm("pre-install,pre-delete")) == set()
	by_helm(helm("pre-delete"), {}) == set()
}

test_a_pod_that_only_shares_a_hooks_account if {
	passing := {"helm.sh/hook": "post-install", "helm.sh/hook-weight": "-1", "helm.sh/hook-delete-policy": "hook-succeeded"}
	shared := [wired.running("web", "job"), wired.annotated(wired.role("job"), passing), wired.annotated(wired.binding("job", "job", "job"), passing)]
	found(testing.release(array.concat(shared, pair(helm("post-install"), {})))) == set()
	found(testing.release(shared)) == {"warning: Deployment demo/web runs for the life of the release, but RoleBinding demo/job is deleted once its own hook has succeeded"}
}

test_argo_prefers_its_own_annotations if {
	by_argo(object.union(helm("pre-install"), argo("PostSync")), {}) == set()
	by_argo(weighed("pre-install", "0"), object.union(weighed("pre-install", "5"), wave("-1"))) == set()
}

test_argo_runs_hooks_of_install_and_upgrade_at_every_sync if {
	by_argo(helm("pre-upgrade"), object.union(helm("pre-install"), {"helm.sh/hook-delete-policy": "hook-succeeded"})) == set()
	by_argo(helm("pre-upgrade"), {}) == said("failure", "as a PreSync hook", "is only applied in the phase Sync, wave 0")
	by_argo(helm("test"), helm("post-delete")) == set()
	by_argo({}, helm("test")) == said("failure", "from wave 0 of a sync", "is a hook that Argo CD never runs")
}

test_waves_order_ordinary_objects if {
	late := said("failure", "from wave 0 of a sync", "is only applied in the phase Sync, wave 1")
	by_argo({}, wave("1")) == late
	by_argo({}, {"helm.sh/hook-weight": "1"}) == late
	by_helm({}, wave("1")) == late
	by_helm({}, {"helm.sh/hook-weight": "1"}) == set()
	by_argo(wave("1"), wave("1")) == set()
}

test_a_deployment_may_get_its_grant_in_a_later_wave if {
	late := [wired.role("web"), wired.annotated(wired.binding("web", "web", "web"), wave("1"))]
	found(application(array.concat(late, [wired.running("web", "web")]), [])) == set()
	found(application(array.concat(late, [wired.needing(wired.running("web", "web"), "pods")]), [])) == {"warning: Deployment demo/web runs from wave 0 of a sync, but RoleBinding demo/web is only applied in the phase Sync, wave 1"}
}

test_what_outlives_an_application if {
	by_argo(helm("post-delete"), {}) == said("failure", "as a PostDelete hook", "is no hook, so it is deleted by then")
	by_argo(argo("PostDelete"), {"helm.sh/resource-policy": "keep"}) == set()
	found(application(pair(argo("PostDelete"), {}), ["Delete=false"])) == set()
	by_argo(argo("PostDelete"), object.union(argo("PostDelete"), wave("5"))) == set()
}
