# A Lease without events, and events without patch.
# expect warning incomplete-grant: Deployment demo/leader may take a Lease but not record events
# expect warning incomplete-grant: Deployment demo/recorder may create events but not patch them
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: leader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: leader}
subjects:
  - {kind: ServiceAccount, name: leader, namespace: demo}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: recorder}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recorder}
spec:
  template:
    spec:
      serviceAccountName: recorder
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: recorder}
rules:
  - {apiGroups: [example.com], resources: [carts/status], verbs: [patch, update]}
  - {apiGroups: [""], resources: [events], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: recorder}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: recorder}
subjects:
  - {kind: ServiceAccount, name: recorder, namespace: demo}
