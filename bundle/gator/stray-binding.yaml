apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: monitor}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: monitor, namespace: shop}]
