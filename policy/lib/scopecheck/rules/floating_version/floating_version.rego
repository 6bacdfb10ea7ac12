# METADATA
# title: What is deployed can change without a commit
# description: |
#   It warns of a Karpenter AMI alias at @latest, and of an Application that is rendered by a chart or by another
#   Application and follows a branch or a range of versions.
# custom:
#   fix: Pin the version.
#   hosts: [driver, conftest]
#   only_with: [kind.EC2NodeClass, kind.Application, kind.ApplicationSet]
package lib.scopecheck.rules.floating_version

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

group := "platform"

findings contains {
	"level": "warning",
	"object": class.id,
	"summary": sprintf("%s takes the AMI %s, so its nodes are replaced whenever a new one is published", [text.label(class.id), term.alias]),
	"fix": sprintf("name a release, as in %s@VERSION", [trim_suffix(term.alias, "@latest")]),
	"at": finding.place(class.id, ["spec", "amiSelectorTerms", i]),
} if {
	some class in k8s.of_kind("EC2NodeClass")
	not class.external
	some i, term in class.body.spec.amiSelectorTerms
	endswith(term.alias, "@latest")
}

findings contains _follows(argo.declarer(name), source.repository, source.revision) if {
	some name, application in argo.applications
	parent := argo.applications[application.parent]
	some source in application.sources
	_floats(source.revision)
	not _moves_with(parent, source)
}

# A chart that is checked alone: its Applications are not expanded.
findings contains _follows(nested, regex.replace(source.repoURL, `^.*(@|://)`, ""), revision) if {
	input.context.appVersion
	some nested in argo.declared("Application")
	some source in array.concat(collections.list(nested.body, ["spec", "sources"]), [collections.table(nested.body, ["spec", "source"])])
	revision := text.at(source, "targetRevision")
	_floats(revision)
}

# Git cannot be asked whether a name is a tag, so a commit and whatever looks like a release count as pinned.
_floats(revision) if regex.match(`[*^~<>|]|\.[xX](\.|$)`, revision)

_floats(revision) if not regex.match(`^[0-9a-f]{7,64}$|^refs/tags/|^v?\d+(\.\d+)*$|\d+\.\d+\.\d+|\{\{|<no value>`, revision)

# A child that follows its parent's repository changes only with a commit there, as the parent does.
_moves_with(parent, source) if {
	source.chart == ""
	some followed in parent.sources
	followed.repository == source.repository
	_floats(followed.revision)
}

_follows(declarer, repository, revision) := {
	"level": "warning",
	"object": declarer.id,
	"summary": sprintf(
		"%s follows %s of %s, so what it deploys can change without a commit here",
		[text.label(declarer.id), text.first([revision, "HEAD"]), repository],
	),
	"fix": "set targetRevision to a commit or a release",
	"key": repository,
}
