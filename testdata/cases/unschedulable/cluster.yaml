# Two workers, and one tainted system node.
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a, disk: ssd}
status:
  allocatable: {cpu: "2", memory: 4Gi, pods: "30"}
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels: {kubernetes.io/hostname: b, disk: hdd}
status:
  allocatable: {cpu: "2", memory: 4Gi, pods: "30"}
---
apiVersion: v1
kind: Node
metadata:
  name: c
  labels: {kubernetes.io/hostname: c, disk: hdd}
spec:
  taints: [{key: system, value: "true", effect: NoSchedule}]
status:
  allocatable: {cpu: "2", memory: 4Gi, pods: "30"}
