# A number is no slip of the pen.
apiVersion: apps/v1
kind: Deployment
metadata: {name: batch}
spec:
  template:
    spec:
      serviceAccountName: worker-2
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: worker-3}
