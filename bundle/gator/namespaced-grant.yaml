apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: monitor, namespace: shop}
rules: [{apiGroups: [""], resources: [pods], verbs: [get, list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: monitor, namespace: shop}
roleRef: {kind: Role, name: monitor}
subjects: [{kind: ServiceAccount, name: monitor, namespace: agents}]
