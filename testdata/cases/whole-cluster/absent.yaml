# Where the cluster lists a kind, absence is enough.
# expect failure dangling-role-ref: ClusterRoleBinding app grants nothing to Deployment demo/app: it refers to ClusterRole retired-reader, which is not rendered
# expect failure missing-service-account: Deployment demo/lost runs as ServiceAccount demo/ghost, which neither the input nor the cluster holds
# expect failure missing-permission: Deployment demo/unbound cannot get and list pods in namespace demo
apiVersion: apps/v1
kind: Deployment
metadata: {name: lost}
spec:
  template:
    spec:
      serviceAccountName: ghost
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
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
kind: ClusterRoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: retired-reader}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: unbound}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: unbound
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [pods], verbs: [get, list]}
spec:
  template:
    spec:
      serviceAccountName: unbound
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
