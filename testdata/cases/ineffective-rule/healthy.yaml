# Each rule only looks wrong, or another grant covers it.
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  template:
    spec:
      serviceAccountName: app
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [nodes, nodes/stats], verbs: [get]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get]}
  - {apiGroups: [policy], resources: [podsecuritypolicies], verbs: [use]}
  - {apiGroups: [extensions, networking.k8s.io], resources: [ingresses], verbs: [list]}
  - {apiGroups: [extensions], resources: [deployments], verbs: [list]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, patch], resourceNames: [rel-app-config]}
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: [get]}
  - {apiGroups: [example.com], resources: [widget], verbs: [frobnicate]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: app-nodes}
rules:
  - {apiGroups: [""], resources: [nodes, nodes/stats], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: app-nodes}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: app-nodes}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: rel-app-config}
