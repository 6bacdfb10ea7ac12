# Another service's token is no use with the API server.
# expect failure token-not-mounted: Deployment demo/app has no token for ServiceAccount demo/app: the pod sets automountServiceAccountToken to false
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [pods], verbs: [get, list]}
spec:
  template:
    spec:
      serviceAccountName: app
      automountServiceAccountToken: false
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
          args: ["--github-token-file=/etc/github"]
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
