# The reference has a suffix that the role lacks.
# expect failure dangling-role-ref: ClusterRoleBinding app-dns-target grants nothing to Deployment demo/app: it refers to ClusterRole app-dns-target, which is not rendered, while ClusterRole app-dns is there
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
kind: ClusterRole
metadata: {name: app-dns}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: app-dns-target}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: app-dns-target}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
