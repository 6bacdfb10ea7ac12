apiVersion: v1
kind: Pod
metadata:
  name: monitor-x7k2p
  namespace: agents
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: monitor, uid: "1", controller: true}]
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [secrets], resourceNames: [licence], verbs: [get]}
spec:
  serviceAccountName: monitor
  containers: [{name: probe, image: "registry.example/acme/probe:1.0.0"}]
