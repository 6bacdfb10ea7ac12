# METADATA
# description: What the text of a chart's templates rules out under every setting. Only the driver supplies that text.
package lib.scopecheck.wiring.templates

import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: Whether the chart fixes the name of a workload's account, and has no template that writes that account.
never_makes_account(workload) if {
	asked := _asked(workload)
	count(asked) > 0
	every name in asked {
		_is_fixed(name, _account_name(workload))
		every made in _text.accounts {
			_is_another(made, name, _account_name(workload))
		}
	}
}

# METADATA
# description: Whether the templates derive the name of a workload's account from the release's.
names_account_after_release(workload) if {
	_holds_release_name(_account_name(workload))
	every name in _asked(workload) {
		contains(name.pattern, "*")
	}
}

# METADATA
# description: Whether no rule that the chart can write lists a resource.
never_grant(resource) if {
	words := _text.ruleWords
	not resource in words
}

_text := input.context.templates

_asked(workload) := [name |
	some name in collections.list(_text, ["accountsAskedFor", workload.object.document.path])
	text.matches(name.pattern, _account_name(workload))
]

_account_name(workload) := split(workload.account, "/")[2]

_is_fixed(name, _) if name.pattern != "*"

_is_fixed(name, rendered) if {
	not contains(name.text, ".Values")
	_holds_release_name(rendered)
}

_is_another(made, _, rendered) if not text.matches(made.pattern, rendered)

# Other pods ask for that account in its own words, so this one, which spells out a name of its own, means another.
_is_another(made, name, _) if {
	made.pattern == "*"
	name.pattern != "*"
	made.text in {other.text | some names in _text.accountsAskedFor; some other in names}
}

_holds_release_name(name) if contains(concat("", ["-", name, "-"]), concat("", ["-", input.context.ownNames[0], "-"]))
