package lib.scopecheck.rules.hook_expiry_test

import data.lib.scopecheck.rules.hook_expiry
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := hook_expiry.findings with input as given
}

expiring(seconds) := object.union(wired.annotated(wired.job("job", ""), {"argocd.argoproj.io/hook": "PreSync"}), {"spec": {"ttlSecondsAfterFinished": seconds}})

test_a_hook_that_is_deleted_at_once if {
	found(testing.release([expiring(0)])) == {"warning: Job demo/job, a PreSync hook, is deleted 0 seconds after it ends"}
}

test_a_hook_that_stays_or_may_never_meet_argo if {
	found(testing.release([expiring(3600)])) == set()
	found(object.union(testing.release([expiring(0)]), {"context": {"appVersion": "1"}})) == set()
}
