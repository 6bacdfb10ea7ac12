{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: web}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
  - {apiGroups: [""], resources: [configmap], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: web}
subjects: [{kind: ServiceAccount, name: web, namespace: shop}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [pods], verbs: [get, list], reason: it finds its peers}
      - {apiGroups: [""], resources: [secrets, services], verbs: [get]}
      - {nonResourceURLs: [/metrics], verbs: [get], optional: true}
    scopecheck/waivers: |
      - {rule: missing-permission, permission: {resource: services}, reason: not used yet}
spec:
  template:
    spec:
      serviceAccountName: web
      containers: [{name: web, image: registry.example/acme/web:1.0.0}]
---
apiVersion: example.com/v1
kind: Fleet
metadata: {name: agents}
spec:
  worker:
    spec:
      serviceAccountName: web
      containers: [{name: agent, image: registry.example/acme/agent:1.0.0}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: widgets}
spec:
  template:
    spec:
      serviceAccountName: web
      containers: [{name: manager, image: registry.example/example/widget-operator:1.4.2, args: [--namespaces=shop, --leader-elect]}]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: report-writer}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: report}
spec:
  template:
    spec:
      serviceAccountName: report-writers
      containers: [{name: report, image: registry.example/acme/report:1.0.0}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: mail-reader}
rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: mail}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: mail}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: mail-readers}
subjects: [{kind: ServiceAccount, name: mail, namespace: shop}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mail}
spec:
  template:
    spec:
      serviceAccountName: mail
      containers: [{name: mail, image: registry.example/acme/mail:1.0.0}]
