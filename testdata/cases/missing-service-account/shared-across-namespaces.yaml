# One of two workloads has moved away from the account that they share.
# expect warning missing-service-account: Deployment edge/web runs as ServiceAccount edge/rel-shop, which is not rendered, while ServiceAccount demo/rel-shop is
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
metadata: {name: web, namespace: edge}
spec:
  template:
    spec:
      serviceAccountName: rel-shop
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
