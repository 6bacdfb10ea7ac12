# What the pod lacks is part of the one finding.
# expect warning dangling-subject: RoleBinding demo/app names ServiceAccount demo/app, which nothing runs as, while ServiceAccount demo/default, the account of Deployment demo/app, goes without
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
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app}
