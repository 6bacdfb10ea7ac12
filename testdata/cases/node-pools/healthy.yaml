# Karpenter runs on the fixed group, and makes nodes for the others.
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
          resources: {requests: {cpu: 100m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: red}
spec:
  template:
    metadata: {labels: {app: red}}
    spec:
      nodeSelector: {team: red, topology.kubernetes.io/zone: north}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: large}
spec:
  replicas: 5
  template:
    metadata: {labels: {app: large}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: large}}}
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 8}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: critical}
spec:
  template:
    metadata: {labels: {app: critical}}
    spec:
      priorityClassName: system-cluster-critical
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 100m}}
