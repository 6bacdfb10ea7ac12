# A wildcard takes in what the workload must never have.
# expect failure excess-permission: Deployment demo/app can get every core resource in namespace demo
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  annotations:
    scopecheck/never: |
      - {apiGroups: [""], resources: [secrets], verbs: [get, list]}
spec:
  template:
    spec:
      serviceAccountName: app
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: ["*"], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
