# An account with no binding may be bound elsewhere: one warning.
# expect warning missing-permission: Deployment demo/app cannot get secrets in namespace demo, nor get and list pods in namespace demo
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
      - {apiGroups: [""], resources: [secrets], verbs: [get]}
spec:
  template:
    spec:
      serviceAccountName: app
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
