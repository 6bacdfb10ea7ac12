package lib.scopecheck.rules.hook_expiry_test

import data.lib.scopecheck.rules.hook_expiry
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := hook_expiry.findings with input as given
}

expiring(seconds) := object.union(wired.annotated(wired.job("job", ""), {"argocd.argoproj.io/hook": "PreSync"}), {"spec": {"ttlSecondsAfterFinished": seconds}})

test_a_hook_that_is_deleted_at_once if {
	findings := hook_expiry.findings with input as testing.release([expiring(0)])
	findings == {{
		"level": "warning",
		"object": "Job/demo/job",
		"summary": "Job demo/job, a PreSync hook, is deleted 0 seconds after it ends",
		"notes": [{"label": "then", "text": "if Argo CD is restarting or busy for that long, the sync waits for the hook for ever"}],
		"fix": "remove ttlSecondsAfterFinished and let a hook-delete-policy clean up, or switch the hook off",
		"at": {"document": 0, "path": ["spec", "ttlSecondsAfterFinished"]},
	}}
}

test_a_hook_that_stays_or_may_never_meet_argo if {
	found(testing.release([expiring(3600)])) == set()
	found(object.union(testing.release([expiring(0)]), {"context": {"appVersion": "1"}})) == set()
}
