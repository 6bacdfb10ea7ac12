# METADATA
# title: A custom resource is synced before its CRD
# description: |
#   Argo CD refuses a sync that holds a kind which the cluster does not serve yet. It fails when the CRD comes from
#   another Application or a later wave, and only warns where unlimited retry lets the sync heal. It also warns of
#   a skipped dry run for a whole Application, which hides mistyped kinds, and of waves on generated Applications.
#   Under Flux it warns where dependsOn does not lead to the CRD, and fails where dependsOn leads the wrong way.
# custom:
#   fix: Annotate the resource with SkipDryRunOnMissingResource=true, or put the CRD in an earlier wave; under Flux, use dependsOn.
#   hosts: [driver]
#   only_with: [kind.Application, kind.ApplicationSet, context.applications]
package lib.scopecheck.rules.crd_order

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.platform.apis
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.rules.crd_order.flux
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

group := "argocd"

findings contains found if some found in flux.findings

findings contains {
	"level": _race_level(name, apis.definitions(api_group, kind)),
	"object": early[0].id,
	"summary": sprintf("%s may be synced before its CRD, which comes from Application %s", [_named(early), text.series(suppliers)]),
	"notes": [finding.note("then", told.pick(
		_retries_forever(name),
		"the whole Application fails its dry run, and is retried until the CRD is there",
		"the whole Application fails its dry run, and stays unsynced once its retries are spent",
	))],
	"fix": sprintf("annotate it with argocd.argoproj.io/sync-options: %s", [_skip]),
	"key": "application",
	"extra": finding.touching({resource.id | some resource in early}),
	"causes": [concat(" ", suppliers) | count(apis.definitions(api_group, kind)) == 0],
} if {
	some [name, api_group, kind], positions in _uses
	not _skip in collections.list(argo.applications[name], ["syncPolicy", "syncOptions"])
	suppliers := _providers(api_group, kind)
	count(suppliers) > 0
	every provider in suppliers {
		not _precedes(provider, name)
	}
	early := [apis.custom[position] | some position in positions; not _skips(apis.custom[position])]
	count(early) > 0
}

# Within one Application the dry run is skipped anyway. It is the apply that fails, on every retry.
findings contains {
	"level": told.pick(_skips(early[0]), "warning", "failure"),
	"object": early[0].id,
	"summary": sprintf("%s is applied in an earlier wave than its CRD", [_named(early)]),
	"notes": [finding.note("then", "on a new cluster that wave fails on every retry, and the CRD's wave never starts")],
	"fix": sprintf("give %s an earlier argocd.argoproj.io/sync-wave", [text.label(crds[0].id)]),
	"key": "wave",
	"extra": finding.touching({resource.id | some resource in early}),
} if {
	some [name, api_group, kind], positions in _uses
	_providers(api_group, kind) == {name}
	crds := apis.definitions(api_group, kind)
	early := [apis.custom[position] | some position in positions; argo.turn(apis.custom[position]) < argo.turn(crds[0])]
	count(early) > 0
}

findings contains {
	"level": "warning",
	"object": declarer.id,
	"summary": sprintf("%s skips the dry run of every unknown kind, which also hides a mistyped one", [text.label(declarer.id)]),
	"fix": sprintf("move %s from syncOptions to an annotation on the resources that need it", [_skip]),
	"key": "blanket",
	"at": finding.place(declarer.id, array.concat(path, [i])),
} if {
	some kind, spec in {"Application": ["spec"], "ApplicationSet": ["spec", "template", "spec"]}
	some declarer in _judged_here(kind)
	path := array.concat(spec, ["syncPolicy", "syncOptions"])
	some i, option in collections.list(declarer.body, path)
	option == _skip
}

findings contains {
	"level": "warning",
	"object": generator.id,
	"summary": sprintf("%s gives its Applications sync waves that nothing enforces", [text.label(generator.id)]),
	"notes": [finding.note("why", "waves order the objects of one sync, and generated Applications are created all at once")],
	"fix": "remove the annotation, or order the Applications with a RollingSync strategy",
	"key": "waves",
	"at": finding.place(generator.id, path),
} if {
	path := ["spec", "template", "metadata", "annotations", "argocd.argoproj.io/sync-wave"]
	some generator in _judged_here("ApplicationSet")
	text.at(generator.body, path) != ""
	not _rolls(generator)
}

_skip := "SkipDryRunOnMissingResource=true"

# Every cluster of a set holds the set. The driver lists it among the declarations of one.
_judged_here(kind) := [declarer | some declarer in argo.declared(kind); not declarer.index in _judged_elsewhere]

_judged_elsewhere := {application.document | some application in argo.applications} - {declaration.document |
	some declaration in input.context.declarations
}

_uses := collections.group([[[argo.application_of(resource), resource.group, resource.kind], position] |
	some position, resource in apis.custom
	argo.syncs(resource)
	not _served_already(resource.group, resource.kind)
])

_served_already("argoproj.io", kind) if kind in {"Application", "ApplicationSet", "AppProject"}

_served_already(api_group, kind) if apis.definitions(api_group, kind)[0].external

_served_already(api_group, _) if apis.served_otherwise(api_group)

_providers(api_group, kind) := known if {
	known := {argo.application_of(crd) | some crd in apis.definitions(api_group, kind)}
	count(known) > 0
} else := apis.likely_providers(api_group)

_skips(resource) if _skip in argo.items(resource, "argocd.argoproj.io/sync-options")

else := false

# With no CRD in sight, the provider is inferred from a chart's name.
_race_level(name, crds) := "failure" if {
	count(crds) > 0
	not _retries_forever(name)
} else := "warning"

_retries_forever(name) if regex.match(`^-[1-9]`, text.at(argo.applications[name], ["syncPolicy", "retry", "limit"]))

else := false

_rolls(generator) if generator.body.spec.strategy.type == "RollingSync"

# A CRD outside every Application, or in the Application itself or one above it, is there in time.
_precedes(provider, name) if provider in ({""} | _lineage(name))

_precedes(provider, name) if {
	argo.declarer(provider) == argo.declarer(name)
	_rolls(argo.declarer(name))
}

# Waves do order Applications and ApplicationSets that one parent syncs.
_precedes(provider, name) if {
	some first in _lineage(provider)
	some second in _lineage(name)
	argo.applications[first].parent == argo.applications[second].parent
	argo.turn(argo.declarer(first)) < argo.turn(argo.declarer(second))
}

_lineage(name) := graph.reachable(_parents, {name})

_parents := {name: [parent | parent := application.parent] | some name, application in argo.applications}

_named(resources) := text.label(resources[0].id) if count(resources) == 1

else := sprintf("%s (with %d more of its kind)", [text.label(resources[0].id), count(resources) - 1])
