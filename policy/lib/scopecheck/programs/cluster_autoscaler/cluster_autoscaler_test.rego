package lib.scopecheck.programs.cluster_autoscaler_test

import data.testing

_base := testing.needs({"image": "registry.k8s.io/autoscaling/cluster-autoscaler:v1.33.0"})

test_defaults if {
	_base == {
		"create leases.coordination.k8s.io in kube-system",
		"create pods/eviction cluster-wide",
		"get,update leases.coordination.k8s.io named cluster-autoscaler in kube-system",
		"get,update nodes cluster-wide",
		"list,watch csidrivers.storage.k8s.io cluster-wide",
		"list,watch csinodes.storage.k8s.io cluster-wide",
		"list,watch csistoragecapacities.storage.k8s.io cluster-wide",
		"list,watch daemonsets.apps cluster-wide",
		"list,watch jobs.batch cluster-wide",
		"list,watch namespaces cluster-wide",
		"list,watch nodes cluster-wide",
		"list,watch persistentvolumeclaims cluster-wide",
		"list,watch persistentvolumes cluster-wide",
		"list,watch poddisruptionbudgets.policy cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch replicasets.apps cluster-wide",
		"list,watch replicationcontrollers cluster-wide",
		"list,watch services cluster-wide",
		"list,watch statefulsets.apps cluster-wide",
		"list,watch storageclasses.storage.k8s.io cluster-wide",
		"list,watch volumeattachments.storage.k8s.io cluster-wide",
		"optional create configmaps in kube-system",
		"optional create,patch events cluster-wide",
		"optional get,update configmaps named cluster-autoscaler-status in kube-system",
	}
}

test_older_versions_survive_without_the_schedulers_informers if {
	needs := testing.needs({"image": "registry.k8s.io/autoscaling/cluster-autoscaler:v1.32.0"})
	needs - _base == {
		"optional list,watch csidrivers.storage.k8s.io cluster-wide",
		"optional list,watch csinodes.storage.k8s.io cluster-wide",
		"optional list,watch csistoragecapacities.storage.k8s.io cluster-wide",
		"optional list,watch namespaces cluster-wide",
		"optional list,watch persistentvolumeclaims cluster-wide",
		"optional list,watch persistentvolumes cluster-wide",
		"optional list,watch services cluster-wide",
		"optional list,watch storageclasses.storage.k8s.io cluster-wide",
		"optional list,watch volumeattachments.storage.k8s.io cluster-wide",
	}
	_base - needs == {
		"list,watch csidrivers.storage.k8s.io cluster-wide",
		"list,watch csinodes.storage.k8s.io cluster-wide",
		"list,watch csistoragecapacities.storage.k8s.io cluster-wide",
		"list,watch namespaces cluster-wide",
		"list,watch persistentvolumeclaims cluster-wide",
		"list,watch persistentvolumes cluster-wide",
		"list,watch services cluster-wide",
		"list,watch storageclasses.storage.k8s.io cluster-wide",
		"list,watch volumeattachments.storage.k8s.io cluster-wide",
	}
}

test_version_1_35_watches_devices if {
	needs := testing.needs({"image": "registry.k8s.io/autoscaling/cluster-autoscaler:v1.35.0"})
	needs - _base == {
		"list,watch deviceclasses.resource.k8s.io cluster-wide",
		"list,watch resourceclaims.resource.k8s.io cluster-wide",
		"list,watch resourceslices.resource.k8s.io cluster-wide",
	}
	_base - needs == set()
}

test_namespace_lock_and_expander if {
	needs := testing.needs({
		"image": "registry.k8s.io/autoscaling/cluster-autoscaler:v1.33.0",
		"args": ["--namespace=shop", "--leader-elect-resource-name=ca", "--expander=priority,random", "--write-status-configmap=false"],
	})
	needs - _base == {
		"create leases.coordination.k8s.io in shop",
		"get,update leases.coordination.k8s.io named ca in shop",
		"list,watch configmaps in shop",
	}
	_base - needs == {
		"create leases.coordination.k8s.io in kube-system",
		"get,update leases.coordination.k8s.io named cluster-autoscaler in kube-system",
		"optional create configmaps in kube-system",
		"optional get,update configmaps named cluster-autoscaler-status in kube-system",
	}
}

test_provisioning_requests if {
	needs := testing.needs({"image": "registry.k8s.io/autoscaling/cluster-autoscaler:v1.33.0", "args": ["--enable-provisioning-requests"]})
	needs - _base == {
		"list,watch podtemplates cluster-wide",
		"list,watch provisioningrequests.autoscaling.x-k8s.io cluster-wide",
		"optional delete provisioningrequests.autoscaling.x-k8s.io cluster-wide",
		"update provisioningrequests.autoscaling.x-k8s.io/status cluster-wide",
	}
	_base - needs == set()
}

test_only_the_management_cluster_is_its_own if {
	testing.needs({
		"image": "registry.k8s.io/autoscaling/cluster-autoscaler:v1.33.0",
		"args": ["--cloud-provider=clusterapi", "--kubeconfig=/w", "--clusterapi-cloud-config-authoritative", "--node-group-auto-discovery=clusterapi:clusterName=a,namespace=shop"],
	}) == {
		"get,patch machinedeployments.cluster.x-k8s.io/scale in shop",
		"list,watch machinedeployments.cluster.x-k8s.io in shop",
		"list,watch machines.cluster.x-k8s.io in shop",
		"list,watch machinesets.cluster.x-k8s.io in shop",
		"optional list,watch machinepools.cluster.x-k8s.io in shop",
		"unchecked: it takes its credentials from the file in --kubeconfig",
	}
}

test_buffers_wait_for_what_they_are_sized_by if {
	testing.needs({"image": "cluster-autoscaler:v1.35.0", "args": ["--capacity-buffer-pod-injection-enabled"]}) - testing.needs({"image": "cluster-autoscaler:v1.35.0"}) == {
		"list,watch capacitybuffers.autoscaling.x-k8s.io cluster-wide",
		"list,watch deployments.apps cluster-wide",
		"list,watch podtemplates cluster-wide",
		"list,watch resourcequotas cluster-wide",
	}
}

test_the_buffer_controller_writes_templates if {
	container := {"image": "cluster-autoscaler:v1.35.0", "args": ["--capacity-buffer-controller-enabled"]}
	newer := {"image": "cluster-autoscaler:v1.36.0"}
	testing.changes(container, newer) == {"+ optional create pods cluster-wide", "+ optional create,update podtemplates cluster-wide"}
	args := array.concat(container.args, ["--capacity-buffer-pod-dry-run-enabled=false"])
	testing.changes(object.union(container, newer), {"args": args}) == {"- optional create pods cluster-wide"}
}

test_quotas if {
	testing.changes({"image": "cluster-autoscaler:v1.36.1"}, {"args": ["--capacity-quotas-enabled"]}) == {
		"+ list,watch capacityquotas.autoscaling.x-k8s.io cluster-wide",
		"+ optional patch capacityquotas.autoscaling.x-k8s.io/status cluster-wide",
	}
}
