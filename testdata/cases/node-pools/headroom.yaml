# One node alone could hardly hold these.
# expect warning unschedulable: Deployment demo/monitor and 1 other workload request 1700m of cpu on 2 nodes with 4000m of cpu, which leaves no room to lose or upgrade one
apiVersion: apps/v1
kind: Deployment
metadata: {name: karpenter}
spec:
  replicas: 2
  template:
    metadata: {labels: {app.kubernetes.io/name: karpenter}}
    spec:
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 400m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: monitor}
spec:
  template:
    metadata: {labels: {app: monitor}}
    spec:
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 900m}}
