# The account is a hook that is deleted on success, and a Deployment runs as it.
# expect failure hook-order: Deployment demo/app runs for the life of the release, but ServiceAccount demo/app is deleted once its own hook has succeeded
apiVersion: v1
kind: ServiceAccount
metadata:
  name: app
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: hook-succeeded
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
