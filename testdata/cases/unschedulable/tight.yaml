# It fits, and leaves a tenth.
# expect warning unschedulable: Deployment demo/first requests 3600m of cpu on 2 nodes with 4000m of cpu, which leaves little for the cluster's own pods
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
          resources: {requests: {cpu: 1800m}}
