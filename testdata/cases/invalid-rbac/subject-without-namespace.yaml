# The refusal is the one finding, though the workload goes without.
# expect failure invalid-rbac: ClusterRoleBinding app is refused by the API server: subjects[0] names a ServiceAccount without its namespace
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  annotations:
    scopecheck/needs: '[{apiGroups: [""], resources: [pods], verbs: [list]}]'
spec:
  template:
    spec:
      serviceAccountName: app
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: app}
subjects:
  - {kind: ServiceAccount, name: app}
