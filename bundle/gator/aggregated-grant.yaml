apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: agent}
aggregationRule:
  clusterRoleSelectors: [{matchLabels: {part-of: agent}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: licence-reader
  labels: {part-of: agent}
rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: agent, namespace: agents}
roleRef: {kind: ClusterRole, name: agent}
subjects: [{kind: ServiceAccount, name: monitor, namespace: agents}]
