# expect failure missing-permission: DaemonSet agents/rel-monitor cannot list pods cluster-wide
apiVersion: v1
kind: ServiceAccount
metadata:
  name: rel-monitor
  namespace: agents
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: rel-monitor
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: rel-monitor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: rel-monitor
subjects:
  - kind: ServiceAccount
    name: rel-monitor
    namespace: agents
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: rel-monitor
  namespace: agents
spec:
  selector:
    matchLabels: {app: rel-monitor}
  template:
    metadata:
      labels: {app: rel-monitor}
    spec:
      serviceAccountName: rel-monitor
      containers:
        - name: monitor
          image: registry.example/acme/monitor:1.0.0
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
