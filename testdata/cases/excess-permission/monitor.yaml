# A node monitor may delete pods and read Secrets.
# expect warning excess-permission: DaemonSet demo/app can delete pods cluster-wide, and get secrets cluster-wide
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: app, annotations: {scopecheck/shape: node-monitor}}
spec:
  template:
    spec:
      serviceAccountName: app
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
          env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, delete]}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
