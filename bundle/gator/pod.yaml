apiVersion: v1
kind: Pod
metadata:
  name: probe
  namespace: agents
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [secrets], resourceNames: [licence], verbs: [get]}
      - {apiGroups: [""], resources: [events], verbs: [create], optional: true}
spec:
  serviceAccountName: monitor
  containers: [{name: probe, image: "registry.example/acme/probe:1.0.0"}]
