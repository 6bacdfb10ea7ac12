# METADATA
# description: |
#   Parts of a finding. A rule gives level, object (an id) and summary, and may add notes, fix, permission,
#   key, workloads, at, related and extra; docs/architecture.md describes them.
package lib.scopecheck.k8s.finding

import data.lib.scopecheck.k8s

# METADATA
# description: A labelled line of a finding.
note(label, text) := {"label": label, "text": text}

# METADATA
# description: The extra keys of a finding whose one cause may touch several objects.
touching(ids) := {"objects": sort(ids) | count(ids) > 1}

# METADATA
# description: A field of the object with an id. It is {} for an object that is not under test.
place(id, path) := {"document": holder.index, "path": array.concat(object.get(holder.document, ["within", "path"], []), path)} if {
	holder := k8s.by_id[id]
	not holder.external
} else := {}
