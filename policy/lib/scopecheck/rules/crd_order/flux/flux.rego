# METADATA
# description: Flux applies a Kustomization or a HelmRelease whole or not at all, so an unknown kind holds up all of it.
package lib.scopecheck.rules.crd_order.flux

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.platform.apis
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.platform.flux
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

findings contains {
	"level": _deadlock_level(use),
	"object": use.resource.id,
	"summary": sprintf("%s needs a CRD from %s, which Flux starts only after applying it", [text.label(use.resource.id), use.provider]),
	"notes": [finding.note("then", sprintf("on a new cluster %s fails on every retry, and the CRD never comes", [use.user]))],
	"fix": sprintf("move it to a Kustomization of its own, which depends on the one that brings %s", [use.provider]),
	"key": "deadlock",
	"cause": concat(" ", [_deadlock_level(use), use.provider]),
} if {
	some use in _early
	use.stuck
}

# One provider that nothing waits for is one cause.
findings contains {
	"level": "warning",
	"object": races[0].resource.id,
	"summary": sprintf("%s may be applied before its CRD, which comes from %s", [text.label(races[0].resource.id), provider]),
	"notes": array.concat(
		[finding.note("then", "on a new cluster it fails until a retry finds the CRD, or the retries are spent")],
		[finding.note("likewise", text.series(others)) | count(others) > 0],
	),
	"fix": sprintf("make dependsOn lead from %s to %s", [races[0].user, provider]),
	"key": "dependsOn",
	"cause": concat(" ", ["warning", provider]),
} if {
	some provider in {use.provider | some use in _early}
	races := [use | some use in _early; use.provider == provider; not use.stuck]
	others := {use.user | some use in races} - {races[0].user}
}

# Whatever bootstraps a cluster often installs CRDs too. Only the cluster's description, or a dependsOn, rules that out.
_deadlock_level(use) := "failure" if {
	"CustomResourceDefinition" in k8s.complete_kinds
} else := "warning" if {
	input.context.partial
} else := "failure" if {
	some earlier in flux.prerequisites(use.provider)
	use.user in flux.applied[earlier].dependsOn
} else := "warning"

_early := [{"resource": apis.custom[collections.first(positions)], "user": user, "provider": min(suppliers), "stuck": count(free) == 0} |
	some [user, api_group, kind], positions in _uses
	suppliers := {_provider(crd) | some crd in apis.definitions(api_group, kind)}
	count(suppliers) > 0
	every provider in suppliers {
		flux.applied[provider]
		not flux.precedes(provider, user)
	}
	free := {provider | some provider in suppliers; not user in flux.prerequisites(provider)}
]

# Flux is there before anything that it applies.
_uses := collections.group([[[argo.application_of(resource), resource.group, resource.kind], position] |
	some position, resource in apis.custom
	flux.applied[argo.application_of(resource)]
	not endswith(resource.group, ".fluxcd.io")
])

_provider(crd) := "" if crd.external

else := argo.application_of(crd)
