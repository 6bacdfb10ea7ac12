package lib.scopecheck.programs.csi_health_monitor_test

import data.testing

_needs(args) := testing.needs({"image": "registry.k8s.io/sig-storage/csi-external-health-monitor-controller:v0.18.0", "args": args})

_always := {
	"list,watch persistentvolumes cluster-wide",
	"list,watch persistentvolumeclaims cluster-wide",
	"optional list,watch events cluster-wide",
	"optional create,patch events cluster-wide",
}

test_defaults if _needs([]) == _always

test_node_watcher if _needs(["--enable-node-watcher"]) == _always | {"list,watch nodes cluster-wide", "list,watch pods cluster-wide"}
