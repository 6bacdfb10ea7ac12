# METADATA
# description: |
#   What a reader corrected in a derived table. A correction picks requests by `on` and `verbs`, each of which
#   picks all where it is left out, and gives them the keys under `set`. `"if": false` drops them.
package lib.scopecheck.corrections

# METADATA
# description: The rows, split wherever a correction picks only a part of one. Of two corrections, the later one wins.
applied(rows, corrections) := array.concat([row | some row in rows; not row.on], [object.union_n(array.concat([row, part], changes)) |
	some row in rows
	some resource in row.on
	some changes in {_changes(corrections, resource, verb) | some verb in row.verbs}
	part := {"on": [resource], "verbs": [verb | some verb in row.verbs; _changes(corrections, resource, verb) == changes]}
])

_changes(corrections, resource, verb) := [correction.set |
	some correction in corrections
	resource in object.get(correction, "on", [resource])
	verb in object.get(correction, "verbs", [verb])
]
