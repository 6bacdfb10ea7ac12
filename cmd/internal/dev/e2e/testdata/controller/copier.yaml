apiVersion: v1
kind: Pod
metadata: {name: copier-leader}
spec:
  serviceAccountName: program
  containers:
    - name: copier
      image: registry.example/copier:1
      args: [--leader-elect]
      env: [{name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: copier-quiet}
spec:
  serviceAccountName: program
  containers:
    - name: copier
      image: registry.example/copier:1
      args: [--namespace=shop, --events=false]
      env: [{name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: copier-purge}
spec:
  serviceAccountName: program
  containers:
    - name: copier
      image: registry.example/copier:1
      args: [--namespace=shop, --events=false, purge]
      env: [{name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
