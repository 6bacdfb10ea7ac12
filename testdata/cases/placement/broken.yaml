# A priority and a toleration let a pod onto the group, but hold it nowhere.
# expect failure placement: Deployment demo/deployer belongs on node group system, but may also run on node group general
# expect failure placement: Deployment demo/monitor belongs off node group system, but may run there
# expect failure placement: Deployment demo/web may run on the nodes with kubernetes.io/hostname=a, which is reserved for deployer and monitor
# expect warning placement: Deployment demo/deployer must run on fixed nodes, but requests no cpu or memory for main
# expect skipped placement: the placement on node group gpu is not checked: no Node or NodePool in --cluster or in Terraform matches it
apiVersion: apps/v1
kind: Deployment
metadata: {name: deployer}
spec:
  template:
    metadata: {labels: {app: deployer}}
    spec:
      priorityClassName: system-cluster-critical
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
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
          resources: {requests: {cpu: 100m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trainer}
spec:
  template:
    metadata: {labels: {app: trainer}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
