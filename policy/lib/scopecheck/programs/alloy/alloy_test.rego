package lib.scopecheck.programs.alloy_test

import data.testing

_needs(text) := testing.needs({
	"image": "grafana/alloy:v1.18.0",
	"args": ["run", "/etc/alloy"],
	"files": [{"path": "/etc/alloy/main.alloy", "text": text}],
})

test_discovery if {
	_needs(`
		discovery.kubernetes "one" {
			selectors { role = "service" }
			role = "pod"
			namespaces {
				own_namespace = true
				names = ["shop", sys.env("TEAM")]
			}
			attach_metadata { node = true }
		}
		discovery.kubernetes "elsewhere" {
			role = "ingress"
			api_server = "https://other.example"
		}
	`) == {"list,watch pods in shop", "list,watch pods in demo", "list,watch pods in any namespace", "list,watch nodes cluster-wide"}
}

test_comments_are_skipped_and_globs_are_not_comments if {
	_needs(`
		local.file_match "logs" { path_targets = [{__path__ = "/var/log/*.log"}] }
		loki.source.kubernetes_events "events" { namespaces = ["shop"] }
		// discovery.kubernetes "off" { role = "node" }
		/*
		loki.source.podlogs "off" {}
		*/
	`) == {"list,watch events in shop"}
}

test_logs_monitors_and_remote_objects if {
	_needs(`
		loki.source.kubernetes "logs" { targets = [] }
		prometheus.operator.podmonitors "monitors" { forward_to = [] }
		remote.kubernetes.secret "login" {
			namespace = "ops"
			name = "login"
		}
	`) == {
		"get pods in any namespace",
		"get pods/log in any namespace",
		"list,watch podmonitors.monitoring.coreos.com cluster-wide",
		"optional list,watch pods in any namespace",
		"get secrets named login in ops",
	}
}

test_a_declared_component_may_go_unused if {
	_needs(`
		declare "rules" {
			mimir.rules.kubernetes "all" { address = "http://mimir" }
		}
	`) == {"optional list,watch prometheusrules.monitoring.coreos.com cluster-wide", "optional list,watch namespaces cluster-wide"}
}

test_an_absent_configuration_is_not_a_pass if {
	testing.needs({"image": "grafana/alloy:v1.18.0"}) == {"unchecked: its configuration is not in the input in Alloy's own syntax"}
}

test_a_deployment_s_name_may_come_from_the_replica_set if {
	_needs(`otelcol.processor.k8sattributes "all" { extract { deployment_name_from_replicaset = false } }`) == {
		"list,watch pods cluster-wide",
		"optional list,watch replicasets.apps cluster-wide",
	}
}
