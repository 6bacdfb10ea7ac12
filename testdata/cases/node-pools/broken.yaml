# What not even Karpenter can help.
# expect failure unschedulable: Deployment demo/arm fits no node: none meets its nodeSelector and node affinity
# expect failure unschedulable: Deployment demo/green fits no node: none meets its nodeSelector and node affinity
# expect failure unschedulable: Deployment demo/huge fits no node: it does not tolerate system=true:NoSchedule
# expect failure unschedulable: Deployment demo/karpenter makes nodes, but can run only on nodes that it makes
# expect warning placement: Deployment demo/bare must run on fixed nodes, but requests no cpu or memory for main
# expect warning unschedulable: Deployment demo/critical is critical, yet stays Pending until Karpenter has made a node
apiVersion: apps/v1
kind: Deployment
metadata: {name: karpenter}
spec:
  template:
    metadata: {labels: {app.kubernetes.io/name: karpenter}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 100m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: arm}
spec:
  template:
    metadata: {labels: {app: arm}}
    spec:
      nodeSelector: {kubernetes.io/arch: arm64}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: green}
spec:
  template:
    metadata: {labels: {app: green}}
    spec:
      nodeSelector: {team: green}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: huge}
spec:
  template:
    metadata: {labels: {app: huge}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 32}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: critical}
spec:
  template:
    metadata: {labels: {app: critical}}
    spec:
      priorityClassName: system-cluster-critical
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bare}
spec:
  template:
    metadata: {labels: {app: bare}}
    spec:
      tolerations: [{key: system, operator: Exists}]
      nodeSelector: {eks.amazonaws.com/nodegroup: system}
      containers:
        - name: main
          image: example/app:1.0
