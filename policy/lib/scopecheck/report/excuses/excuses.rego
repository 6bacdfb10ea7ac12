# METADATA
# description: |
#   The one place that lowers a finding, and says why. A finding is left to the user where a setting hands its
#   cause over. One that only the search brought out is lowered where no user would choose those values.
package lib.scopecheck.report.excuses

import data.lib.scopecheck.change
import data.lib.scopecheck.change.handover
import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.lifecycle
import data.lib.scopecheck.util.text

# METADATA
# description: A finding at the level that is left of it, with the reason as its excuse and as a note.
applied(found) := _excused(found, "left", "yours", reason) if {
	found.level in {"failure", "warning"}
	reason := _left(found)
} else := _excused(found, "warning", "lowered", reason) if {
	found.level == "failure"
	found.rule != "contract"
	reason := _doubt(found)
} else := found

_excused(found, level, label, reason) := object.union(found, {
	"level": level,
	"excuse": reason,
	"notes": array.concat(found.notes, [finding.note(label, reason)]),
})

_proposal := input.context.proposal

_left(found) := reason if {
	reason := handover.reason(found)
} else := _opt_in if {
	found.rule == "unserved-api"
	found.object in _retired
} else := "the IAM roles were written for your values, and other values may need others" if {
	_proposal
	_rests_on_terraform(found)
}

_doubt(found) := _opt_in if {
	_opt_in
} else := sprintf("this setting wants %s beside it, and that cures it", [_proposal.companion]) if {
	not _is_contradiction(found)
} else := "it takes a made-up name and a second setting together, which the chart may rule out" if {
	found.rule == "missing-permission"
	count(_proposal.settings) > 1
	some setting in _proposal.settings
	setting.madeUp
} else := sprintf("the chart's values do not offer %s", [text.series(keys)]) if {
	keys := {setting.key | some setting in _proposal.settings; setting.unoffered}
	count(keys) > 0
} else := sprintf("%s may be meant for an account of yours, since no account's template reads it or a switch beside it", [key]) if {
	found.rule == "missing-service-account"
	key := min({setting.key | some setting in _proposal.settings; _only_names_account(setting, found.object)})
} else := "it may rest on a value that the input does not show" if {
	input.context.applications[k8s.by_id[found.object].document.application].uncertain
}

_only_names_account(setting, id) if {
	setting.madeUp
	not setting.shapesAccount
	some workload in workloads.list
	[workload.id, workload.account] == [id, k8s.id("ServiceAccount", workload.namespace, setting.value)]
}

_rests_on_terraform(found) if found.rule == "missing-cloud-permission"

_rests_on_terraform(found) if {
	found.rule == "cloud-identity"
	found.key != "annotation"
}

# Objects that name each other wrongly are the chart's fault, unless a switch took away what gave the name.
_is_contradiction(found) if {
	found.rule in {"dangling-role-ref", "dangling-subject", "missing-reference", "missing-service-account"}
	not _withdraws_a_name
}

_withdraws_a_name if {
	change.setting.proposed
	is_boolean(change.setting.value)
	count(change.removed) > 0
}

# A switch that brings a workload is a feature, which users of new clusters turn on as well.
_opt_in := sprintf("%s is an opt-in for clusters that still serve %s", [change.setting.key, text.series(kinds)]) if {
	[change.setting.proposed, change.setting.value] == [true, true]
	kinds := {k8s.by_id[id].kind | some id in _retired}
	count(kinds) > 0
	every workload in workloads.list {
		not workload.id in change.added
	}
}

_retired := {held.id |
	change.setting.proposed
	some held in k8s.objects
	[held.id, held.body.apiVersion] in change.new_versions
	lifecycle.span(held.group, regex.replace(held.body.apiVersion, `^.*/`, ""), held.kind).removed <= lifecycle.minor
}
