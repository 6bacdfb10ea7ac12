package lib.scopecheck.programs.fluent_operator_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["kubesphere/fluent-operator", version]), "args": args})

test_fluentd_alone_in_one_namespace if {
	_needs("2.2.0", ["--disable-component-controllers=fluent-bit", "--watch-namespaces=shop"]) == {
		"list,watch secrets in shop",
		"list,watch serviceaccounts in shop",
		"list,watch services in shop",
		"list,watch statefulsets.apps in shop",
		"list,watch fluentds.fluentd.fluent.io in shop",
		"list,watch fluentdconfigs.fluentd.fluent.io in shop",
		"list,watch filters.fluentd.fluent.io in shop",
		"list,watch outputs.fluentd.fluent.io in shop",
		"list,watch clusterfluentdconfigs.fluentd.fluent.io cluster-wide",
		"list,watch clusterfilters.fluentd.fluent.io cluster-wide",
		"list,watch clusteroutputs.fluentd.fluent.io cluster-wide",
		"optional create,patch secrets in shop",
		"optional create,patch serviceaccounts in shop",
		"optional create,patch services in shop",
		"optional create,patch statefulsets.apps in shop",
	}
}

test_multiline_parsers_came_later if {
	_needs("2.8.0", []) - _needs("2.7.0", []) == {
		"list,watch multilineparsers.fluentbit.fluent.io cluster-wide",
		"list,watch clustermultilineparsers.fluentbit.fluent.io cluster-wide",
	}
}
