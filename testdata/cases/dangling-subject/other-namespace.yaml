# Two bindings name the namespace that the pod has left: one finding.
# expect failure dangling-subject: ClusterRoleBinding app names ServiceAccount demo/app, which nothing runs as, while ServiceAccount edge/app, the account of Deployment edge/app, goes without
apiVersion: v1
kind: ServiceAccount
metadata: {name: app, namespace: edge}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  namespace: edge
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [pods], verbs: [get, list]}
      - {apiGroups: [""], resources: [nodes], verbs: [list]}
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
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: app-nodes}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: app-nodes}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: app-nodes}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
