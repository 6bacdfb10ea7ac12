# The cluster holds the account and its grant.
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
