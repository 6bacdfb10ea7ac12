# The pod was never told of its account.
# expect warning unused-account: ServiceAccount demo/app goes unused, while the default account runs Deployment demo/app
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
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
