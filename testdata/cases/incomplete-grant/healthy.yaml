# All that leader election asks for.
apiVersion: v1
kind: ServiceAccount
metadata: {name: leader}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: leader}
spec:
  template:
    spec:
      serviceAccountName: leader
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: leader}
rules:
  - {apiGroups: [example.com], resources: [carts/status], verbs: [patch, update]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: leader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: leader}
subjects:
  - {kind: ServiceAccount, name: leader, namespace: demo}
