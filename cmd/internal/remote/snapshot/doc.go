// Package snapshot reads what the rules use of a live cluster, without the value of any Secret.
//
// # What it holds
//
// Of each kind it keeps a part:
//
//   - Deployment, StatefulSet, DaemonSet, CronJob: the spec
//   - Job, ReplicaSet, ReplicationController, Pod: the spec of those that have not completed and that no built-in kind
//     controls. They stand for what operators run
//   - ServiceAccount, Role, ClusterRole and their bindings: all that decides a request
//   - Node, NodePool, EC2NodeClass: what decides where a pod fits
//   - CustomResourceDefinition, APIService: the APIs, without schemas
//   - Namespace, Service, PriorityClass, StorageClass, PersistentVolume, SecurityContextConstraints: what others refer
//     to
//   - Secret: the keys. Helm's own release Secrets are left out
//   - ConfigMap: the keys; the values too where a workload uses it, since its scripts and configuration tell what it
//     needs
package snapshot
