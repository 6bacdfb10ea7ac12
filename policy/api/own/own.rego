# METADATA
# description: Lets the driver run a user's conftest rules as one of the library's. cmd/internal/policy/ownrules writes the rest.
package scopecheck.own

import data.lib.scopecheck.k8s
import data.lib.scopecheck.util.text

# METADATA
# description: What rules see under conftest with --combine, as the only subject.
combined := [{"id": "", "input": input.documents, "file": {"name": "Combined", "dir": "."}}]

# METADATA
# description: What rules see under conftest without --combine, as a subject for each object.
each := [{"id": entry.id, "input": entry.body, "file": _file(entry.document.path)} | some entry in k8s.objects]

# METADATA
# description: The level of a rule's results, given the names in the package's exception rule.
level(usual, name, exceptions) := "exception" if name in exceptions[_]

else := usual

# METADATA
# description: A result as a finding. It is a message, or an object with msg and further keys for the report.
finding(rank, result, id) := {"level": rank, "object": id, "summary": result, "key": result} if {
	is_string(result)
} else := {
	"level": rank,
	"object": text.first([text.at(result, "object"), id]),
	"summary": result.msg,
	"key": result.msg,
	"fix": text.at(result, "fix"),
	"extra": object.remove(result, {"msg", "object", "fix", "_loc"}),
} if {
	is_string(result.msg)
} else := {"level": "invalid", "object": id, "summary": "a rule given with -p has a result that is no text and has no msg"}

_file(path) := {"name": regex.replace(path, `^.*/`, ""), "dir": regex.replace(path, `/?[^/]*$`, "")}
