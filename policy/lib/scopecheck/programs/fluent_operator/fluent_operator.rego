package lib.scopecheck.programs.fluent_operator

import data.lib.scopecheck.told

program := {
	"name": "fluent-operator",
	"images": ["fluent-operator"],
	"complete": true,
	"source": "https://github.com/fluent/fluent-operator",
	"read": ["1.0.0", "2.0.0", "2.2.0", "2.5.0", "2.8.0", "3.5.0", "3.10.0"],
	"files": ["cmd/fluent-manager", "controllers"],
}

needs contains object.union({"in": _watched, "why": sprintf("its %s controllers watch them", [component])}, row) if {
	some component, rows in _by_component
	told.value(["--disable-component-controllers"], "") != component
	some row in rows
}

needs contains row if some row in [
	{"watch": ["secrets", "serviceaccounts"], "in": _watched, "why": "it owns each agent's configuration and account"},
	{"verbs": ["create", "patch"], "on": ["secrets", "serviceaccounts"], "in": _watched, "optional": true, "why": "it writes each agent's configuration and account"},
	{"verbs": ["list", "watch", "create"], "on": _roles, "in": _watched, "optional": true, "why": "it gives each agent a role"},
	{"verbs": ["get"], "on": ["pods"], "in": _watched, "optional": true, "why": "it grants this to each agent"},
	{"lock": "leases", "name": "45c4fdd2.fluent.io", "if": told.on(["--leader-elect"], false)},
	{"delegates": "reviews", "since": "3.5.0", "optional": true, "if": told.both(told.value(["--metrics-bind-address"], "0") != "0", told.on(["--metrics-secure"], true))},
]

_by_component := {
	"fluent-bit": [
		{"watch": ["fluentbits.fluentbit.fluent.io", "daemonsets.apps"]},
		{"watch": _of("fluentbit", ["clusterfluentbitconfigs", "clusterinputs", "clusterfilters", "clusteroutputs", "clusterparsers"]), "in": []},
		{"watch": ["collectors.fluentbit.fluent.io", "statefulsets.apps", "services"], "since": "2.0.0"},
		{"watch": _of("fluentbit", ["fluentbitconfigs", "filters", "outputs", "parsers"]), "since": "2.2.0"},
		{"watch": ["multilineparsers.fluentbit.fluent.io"], "since": "2.8.0"},
		{"watch": ["clustermultilineparsers.fluentbit.fluent.io"], "in": [], "since": "2.8.0"},
		{"verbs": ["update"], "on": ["fluentbits.fluentbit.fluent.io"], "optional": true, "why": "it sets their finalizer"},
		{"verbs": ["create", "patch"], "on": ["daemonsets.apps"], "optional": true, "why": "it runs each FluentBit as one"},
	],
	"fluentd": [
		{"watch": _of("fluentd", ["fluentds", "fluentdconfigs", "filters", "outputs"])},
		{"watch": _of("fluentd", ["clusterfluentdconfigs", "clusterfilters", "clusteroutputs"]), "in": []},
		{"watch": ["statefulsets.apps", "services"]},
		{"watch": ["daemonsets.apps"], "since": "2.5.0"},
		{"verbs": ["update"], "on": ["fluentds.fluentd.fluent.io", "fluentds.fluentd.fluent.io/status"], "optional": true, "why": "it sets their finalizer and status"},
		{"verbs": ["update"], "on": ["fluentdconfigs.fluentd.fluent.io/status"], "optional": true, "why": "it marks each configuration as valid"},
		{"verbs": ["update"], "on": ["clusterfluentdconfigs.fluentd.fluent.io/status"], "in": [], "optional": true, "why": "it marks each configuration as valid"},
		{"watch": ["inputs.fluentd.fluent.io"], "since": "2.6.0", "optional": true, "why": "it builds Fluentd's configuration from them"},
		{"watch": ["clusterinputs.fluentd.fluent.io"], "in": [], "since": "2.6.0", "optional": true, "why": "it builds Fluentd's configuration from them"},
		{"verbs": ["create", "patch"], "on": ["statefulsets.apps", "services"], "optional": true, "why": "it runs each Fluentd with them"},
	],
}

default _roles := ["roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io"]

_roles := ["clusterroles.rbac.authorization.k8s.io", "clusterrolebindings.rbac.authorization.k8s.io"] if _watched == []

_of(component, resources) := [concat(".", [resource, component, "fluent.io"]) | some resource in resources]

_watched := told.values(["--watch-namespaces"], [])
