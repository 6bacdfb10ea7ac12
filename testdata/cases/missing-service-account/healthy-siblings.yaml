# The absent accounts are siblings of the rendered ones, and left to the user.
apiVersion: v1
kind: ServiceAccount
metadata: {name: worker-1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: one}
spec:
  template:
    spec:
      serviceAccountName: worker-1
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: two}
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
metadata: {name: zone-a}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: east}
spec:
  template:
    spec:
      serviceAccountName: zone-a
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: west}
spec:
  template:
    spec:
      serviceAccountName: zone-b
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
