# METADATA
# title: A sync hook can be deleted before Argo CD sees it finish
# description: |
#   Kubernetes removes a finished Job after its ttlSecondsAfterFinished. If Argo CD is not watching then, as when it
#   restarts while it syncs itself, the sync waits for that hook for ever. It warns of a time under one hour.
# custom:
#   fix: Remove ttlSecondsAfterFinished and let a hook-delete-policy clean up.
#   hosts: [driver, conftest]
#   only_with: [context.applications, annotation.argocd.argoproj.io/hook]
package lib.scopecheck.rules.hook_expiry

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.util.text

group := "argocd"

findings contains {
	"level": "warning",
	"object": job.id,
	"summary": sprintf("%s, a %s hook, is deleted %v seconds after it ends", [text.label(job.id), text.series(phases), seconds]),
	"notes": [finding.note("then", "if Argo CD is restarting or busy for that long, the sync waits for the hook for ever")],
	"fix": "remove ttlSecondsAfterFinished and let a hook-delete-policy clean up, or switch the hook off",
	"at": finding.place(job.id, ["spec", "ttlSecondsAfterFinished"]),
} if {
	# A chart that is checked alone may never meet Argo CD.
	not input.context.appVersion
	some job in k8s.of_kind("Job")
	not job.external
	seconds := job.body.spec.ttlSecondsAfterFinished
	is_number(seconds)
	seconds < 3600
	phases := argo.hook_phases(job) & {"PreSync", "Sync", "PostSync"}
	count(phases) > 0
}
