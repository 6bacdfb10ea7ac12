apiVersion: v1
kind: Pod
metadata:
  name: probe
  namespace: agents
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [pods], verb: [get]}
spec:
  serviceAccountName: monitor
  containers: [{name: probe, image: "registry.example/acme/probe:1.0.0"}]
