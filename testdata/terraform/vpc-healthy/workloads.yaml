apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: untold}, spec: {serviceAccountName: untold, containers: [{name: main, image: eks/aws-load-balancer-controller}]}}
