package lib.scopecheck.told_test

import data.lib.scopecheck.told

_view := {
	"flags": {"zone": ["a,b", "c"], "quiet": ["serve"], "no-cache": ["true"], "gates": ["A=true,B=false"], "off": ["false"]},
	"words": ["serve"],
	"env": {"ZONE": "d", "EMPTY": ""},
	"hidden_env": false,
}

test_the_first_key_that_is_set_wins if {
	told.values(["--absent", "--zone", "$ZONE"], []) == ["a", "b", "c"] with input as _view
	told.value(["$ZONE", "--zone"], "") == "d" with input as _view
	told.values(["$EMPTY"], ["all"]) == ["all"] with input as _view
}

test_switches if {
	states := [told.on(["--quiet"], false), told.on(["--cache"], true), told.on(["--off"], true), told.on(["--absent"], true)] with input as _view
	states == [true, false, false, true]
}

test_gates if {
	states := [told.gate(["--gates"], "A", false), told.gate(["--gates"], "B", true), told.gate(["--gates"], "C", true)] with input as _view
	states == [true, false, true]
}

test_a_hidden_environment_makes_variables_unknown if {
	told.value(["$ABSENT"], "") == told.unknown with input as object.union(_view, {"hidden_env": true})
}
