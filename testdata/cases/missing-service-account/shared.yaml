# Two workloads ask for one absent account.
# expect failure missing-service-account: Deployment demo/api runs as ServiceAccount demo/shop, which is not rendered, while ServiceAccount demo/rel-shop is and goes unused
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
      serviceAccountName: shop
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
      serviceAccountName: shop
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
