# One name in two namespaces, and for two different hooks.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app, namespace: edge}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: setup
  annotations:
    helm.sh/hook: pre-install
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: setup
  annotations:
    helm.sh/hook: post-delete
