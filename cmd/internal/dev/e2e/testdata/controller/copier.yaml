apiVersion: v1
kind: Pod
metadata: {name: copier}
spec:
  serviceAccountName: program
  containers: [{name: copier, image: registry.example/copier:1}]
