package snapshot

// kind is one that the rules use, and what they use of it.
type kind struct {
	group, name, resource string
	// fields are the paths that are kept beside the metadata. "spec" keeps all of it.
	fields []string
	// large asks for shorter pages.
	large bool
	// selector leaves objects out on the server.
	selector string
}

const rbacGroup = "rbac.authorization.k8s.io"

var (
	spec    = []string{"spec"}
	role    = []string{"rules", "aggregationRule"}
	binding = []string{"roleRef", "subjects"}
)

// What an operator runs needs no row here: its ReplicaSets, StatefulSets or Pods stand for it.
var kinds = []kind{
	{name: "Namespace", resource: "namespaces"},
	{name: "Node", resource: "nodes", fields: []string{
		"spec.taints", "spec.unschedulable", "status.allocatable", "status.capacity", "status.nodeInfo.kubeletVersion",
	}},
	{group: "apiextensions.k8s.io", name: "CustomResourceDefinition", resource: "customresourcedefinitions", large: true, fields: []string{
		"spec.group", "spec.names", "spec.scope", "spec.versions",
	}},
	{group: "apiregistration.k8s.io", name: "APIService", resource: "apiservices", fields: []string{"spec.group", "spec.version", "spec.service"}},
	{group: "scheduling.k8s.io", name: "PriorityClass", resource: "priorityclasses", fields: []string{"value", "globalDefault"}},
	{group: "storage.k8s.io", name: "StorageClass", resource: "storageclasses", fields: []string{"provisioner"}},
	{name: "PersistentVolume", resource: "persistentvolumes", fields: []string{"spec.storageClassName"}},
	{group: "karpenter.sh", name: "NodePool", resource: "nodepools", fields: spec},
	{group: "karpenter.k8s.aws", name: "EC2NodeClass", resource: "ec2nodeclasses", fields: []string{
		"spec.amiFamily", "spec.amiSelectorTerms", "spec.instanceProfile", "spec.kubelet", "spec.metadataOptions", "spec.role",
	}},
	{group: "security.openshift.io", name: "SecurityContextConstraints", resource: "securitycontextconstraints", fields: []string{"users", "groups"}},

	{name: "ServiceAccount", resource: "serviceaccounts", fields: []string{"automountServiceAccountToken", "imagePullSecrets"}},
	{group: rbacGroup, name: "ClusterRole", resource: "clusterroles", fields: role},
	{group: rbacGroup, name: "ClusterRoleBinding", resource: "clusterrolebindings", fields: binding},
	{group: rbacGroup, name: "Role", resource: "roles", fields: role},
	{group: rbacGroup, name: "RoleBinding", resource: "rolebindings", fields: binding},

	{name: "Secret", resource: "secrets", large: true, selector: "type!=helm.sh/release.v1", fields: []string{"type", "data"}},
	{name: "ConfigMap", resource: "configmaps", large: true, fields: []string{"data", "binaryData"}},
	{name: "Service", resource: "services", fields: []string{"spec.type", "spec.selector", "spec.ports"}},

	{group: "apps", name: "Deployment", resource: "deployments", fields: spec},
	{group: "apps", name: "StatefulSet", resource: "statefulsets", fields: spec},
	{group: "apps", name: "DaemonSet", resource: "daemonsets", fields: spec},
	{group: "batch", name: "CronJob", resource: "cronjobs", fields: spec},
	{group: "batch", name: "Job", resource: "jobs", fields: spec},
	{group: "apps", name: "ReplicaSet", resource: "replicasets", fields: spec},
	{name: "ReplicationController", resource: "replicationcontrollers", fields: spec},
	{name: "Pod", resource: "pods", selector: "status.phase!=Succeeded,status.phase!=Failed", fields: spec},
}
