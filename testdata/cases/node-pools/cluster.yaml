# A fixed, tainted group, and a NodePool for the rest.
apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a, kubernetes.io/arch: amd64, eks.amazonaws.com/nodegroup: system}
spec:
  taints: [{key: system, value: "true", effect: NoSchedule}]
status:
  allocatable: {cpu: "2", memory: 4Gi, pods: "30"}
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels: {kubernetes.io/hostname: b, kubernetes.io/arch: amd64, eks.amazonaws.com/nodegroup: system}
spec:
  taints: [{key: system, value: "true", effect: NoSchedule}]
status:
  allocatable: {cpu: "2", memory: 4Gi, pods: "30"}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: work}
spec:
  template:
    spec:
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: team, operator: In, values: [red, blue]}
  limits: {cpu: "16"}
