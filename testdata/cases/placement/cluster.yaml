# A tainted system group beside a general one.
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a, eks.amazonaws.com/nodegroup: system}
spec:
  taints: [{key: system, value: "true", effect: NoSchedule}]
status:
  allocatable: {cpu: "2", memory: 4Gi, pods: "30"}
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels: {kubernetes.io/hostname: b, eks.amazonaws.com/nodegroup: general}
status:
  allocatable: {cpu: "2", memory: 4Gi, pods: "30"}
