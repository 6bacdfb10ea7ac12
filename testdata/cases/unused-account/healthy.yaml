# The spare account is for pods that the program starts.
apiVersion: v1
kind: ServiceAccount
metadata: {name: app-agent}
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
