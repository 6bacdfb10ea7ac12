# The binding was left out with the account.
# expect warning unbound-role: Role demo/app is bound to nothing, while Deployment demo/app runs as ServiceAccount demo/existing and goes without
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
      serviceAccountName: existing
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
