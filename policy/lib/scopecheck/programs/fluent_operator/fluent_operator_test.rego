package lib.scopecheck.programs.fluent_operator_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["kubesphere/fluent-operator", version]), "args": args})

test_fluentd_alone_in_one_namespace if {
	needs := _needs("2.2.0", ["--disable-component-controllers=fluent-bit", "--watch-namespaces=shop"])
	{line | some line in needs; not endswith(line, " in shop")} == {
		"list,watch clusterfilters.fluentd.fluent.io cluster-wide",
		"list,watch clusterfluentdconfigs.fluentd.fluent.io cluster-wide",
		"list,watch clusteroutputs.fluentd.fluent.io cluster-wide",
		"optional update clusterfluentdconfigs.fluentd.fluent.io/status cluster-wide",
	}
}

test_multiline_parsers_came_later if {
	_needs("2.8.0", []) - _needs("2.7.0", []) == {
		"list,watch multilineparsers.fluentbit.fluent.io cluster-wide",
		"list,watch clustermultilineparsers.fluentbit.fluent.io cluster-wide",
	}
}

test_fluentd_s_inputs_came_later if {
	_needs("2.6.0", []) - _needs("2.5.0", []) == {
		"optional list,watch inputs.fluentd.fluent.io cluster-wide",
		"optional list,watch clusterinputs.fluentd.fluent.io cluster-wide",
	}
}
