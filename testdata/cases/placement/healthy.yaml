# The selector holds the deployer on the group, and the taint the others off it.
apiVersion: apps/v1
kind: Deployment
metadata: {name: deployer}
spec:
  template:
    metadata: {labels: {app: deployer}}
    spec:
      tolerations: [{key: system, operator: Exists}]
      nodeSelector: {eks.amazonaws.com/nodegroup: system}
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 100m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: monitor}
spec:
  template:
    metadata: {labels: {app: monitor}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 100m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
