# One of two workloads misspells the account that they share.
# expect failure missing-service-account: Deployment demo/web runs as ServiceAccount demo/rel-shpo, which is not rendered, while ServiceAccount demo/rel-shop is
apiVersion: v1
kind: ServiceAccount
metadata: {name: rel-shop}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  template:
    spec:
      serviceAccountName: rel-shop
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      serviceAccountName: rel-shpo
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
