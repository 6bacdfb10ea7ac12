# The account was renamed, and the subject was not.
# expect failure dangling-subject: RoleBinding demo/app names ServiceAccount demo/app, which nothing runs as, while ServiceAccount demo/custom, the account of Deployment demo/app, goes without
apiVersion: v1
kind: ServiceAccount
metadata: {name: custom}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  template:
    spec:
      serviceAccountName: custom
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
