# Each fits alone, but not both.
# expect failure unschedulable: Deployment demo/first and 1 other workload request 4200m of cpu on 2 nodes with 4000m of cpu, which is too much
apiVersion: apps/v1
kind: Deployment
metadata: {name: first}
spec:
  replicas: 2
  template:
    metadata: {labels: {app: first}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 1500m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: second}
spec:
  replicas: 2
  template:
    metadata: {labels: {app: second}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 600m}}
