# The binding is for the scraper of another release.
apiVersion: v1
kind: ServiceAccount
metadata: {name: rel-node-agent}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rel-node-agent}
spec:
  template:
    spec:
      serviceAccountName: rel-node-agent
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: agent}
users: ["system:serviceaccount:demo:rel-node-agent"]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: rel-node-agent-scrape}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: rel-node-agent-scrape}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: rel-node-agent-scrape}
subjects:
  - {kind: ServiceAccount, name: prometheus, namespace: monitoring}
