# The account has its own binding, so a further one for a namesake elsewhere may be on purpose.
# expect warning dangling-subject: RoleBinding demo/shared-state names ServiceAccount staging/app, which nothing runs as, while ServiceAccount demo/app, the account of Deployment demo/app, goes without
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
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
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: shared-state}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: shared-state}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: shared-state}
subjects:
  - {kind: ServiceAccount, name: app, namespace: staging}
