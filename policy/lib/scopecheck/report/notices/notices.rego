# METADATA
# description: What belongs to no rule and cannot be switched off. It is input that is invalid or was not checked.
package lib.scopecheck.report.notices

import data.lib.scopecheck.k8s.shapes
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.format
import data.lib.scopecheck.platform.carriers
import data.lib.scopecheck.report.waivers
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

# METADATA
# description: Every notice, as a finding.
findings := union({_invalid_annotations, _invalid_settings, _invalid_waivers, _unchecked, _unjudged})

_invalid_annotations := {_invalid(profile.workload.id, concat(": ", [text.label(profile.workload.id), problem])) |
	some profile in needs.profiles
	some problem in format.annotation_problems(profile.workload)
}

_invalid_settings := {_invalid("", sprintf("entry %d of the settings' needs: %s", [i + 1, problem])) |
	some i, entry in settings.list("needs")
	some problem in _entry_problems(entry)
}

_invalid_waivers := {_invalid(problem.holder, problem.text) | some problem in waivers.problems}

_unchecked := {_skipped(profile.workload.id, sentence) |
	some profile in needs.profiles
	some sentence in profile.unchecked
}

_unjudged := {_skipped(id, clause) | some [id, clause] in (shapes.faults | carriers.unfollowed)}

_skipped(id, sentence) := {
	"rule": "not-checked",
	"level": "skipped",
	"object": id,
	"summary": sprintf("%s was not fully checked: %s", [text.label(id), sentence]),
	"key": sentence,
}

_entry_problems(entry) := union({
	format.unknown_keys(entry, {"workload", "image", "permissions", "never", "complete", "source", "reference", "shape"}),
	{"has a shape other than node-monitor" | entry.shape != "node-monitor"},
	{"names neither a workload nor an image" | not entry.workload; not entry.image},
	{problem | some key in ["permissions", "never"]; some problem in format.problems(entry[key])},
}) if {
	is_object(entry)
} else := {"is not a mapping"}

_invalid(id, summary) := {"rule": "invalid-input", "level": "invalid", "object": id, "summary": summary, "key": summary}
