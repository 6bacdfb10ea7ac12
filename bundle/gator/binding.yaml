apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: monitor-too}
roleRef: {kind: ClusterRole, name: monitor}
subjects: [{kind: ServiceAccount, name: monitor, namespace: agents}]
