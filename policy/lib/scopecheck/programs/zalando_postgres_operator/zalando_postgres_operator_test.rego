package lib.scopecheck.programs.zalando_postgres_operator_test

import data.testing

_operator := {"image": "ghcr.io/zalando/postgres-operator:v1.15.1"}

_watch := "get,list,watch postgresqls.acid.zalan.do"

_configured(key, more) := testing.needs(object.union_n([_operator, {"env": testing.env({key: "settings"})}, more]))

test_watches_its_own_namespace_unless_told if concat(" ", [_watch, "in demo"]) in testing.needs(_operator)

test_reads_a_config_map if {
	concat(" ", [_watch, "in shop"]) in _configured("CONFIG_MAP_NAME", {"config_maps": {"settings": {"watched_namespace": "shop"}}})
}

test_reads_an_operator_configuration if {
	needs := _configured("POSTGRES_OPERATOR_CONFIGURATION_OBJECT", {"objects": [{
		"apiVersion": "acid.zalan.do/v1", "kind": "OperatorConfiguration", "metadata": {"name": "settings"},
		"configuration": {"kubernetes_use_configmaps": true, "kubernetes": {"watched_namespace": "*"}},
	}]})

	concat(" ", [_watch, "cluster-wide"]) in needs
	not "create,delete,get endpoints cluster-wide" in needs
}

test_says_when_its_settings_are_absent if {
	needs := _configured("POSTGRES_OPERATOR_CONFIGURATION_OBJECT", {})

	{"unchecked: its settings are not in the input", concat(" ", [_watch, "in any namespace"])} - needs == set()
}
