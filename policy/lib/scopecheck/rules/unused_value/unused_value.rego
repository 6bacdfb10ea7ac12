# METADATA
# title: No chart reads a key of valuesObject
# description: |
#   The key is misspelt or left over. An ApplicationSet's key counts as read if any chart that the set can deploy
#   reads it, subcharts included. A chart that could not be opened may read anything.
# custom:
#   fix: Correct the key or remove it.
#   hosts: [driver]
#   only_with: [context.applications]
package lib.scopecheck.rules.unused_value

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.util.text

group := "argocd"

findings contains {
	"level": "warning",
	"object": declarer.id,
	"summary": sprintf("%s sets the value %s, which none of its charts reads", [text.label(declarer.id), value.key]),
	"fix": "correct the key, or remove it from valuesObject",
	"key": value.key,
	"at": finding.place(declarer.id, value.path),
} if {
	some declaration in input.context.declarations
	declarer := k8s.objects[declaration.document]
	some value in declaration.unreadValues
}
