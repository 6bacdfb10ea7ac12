# The account was renamed, and the pod was not.
# expect failure missing-service-account: Deployment demo/web runs as ServiceAccount demo/web-controller, which is not rendered, while ServiceAccount demo/rel-web-controller is and goes unused
apiVersion: v1
kind: ServiceAccount
metadata: {name: rel-web-controller}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      serviceAccountName: web-controller
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
