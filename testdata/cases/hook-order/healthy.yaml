# The hooks come in order, and an upgrade finds the ordinary objects in place.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "0"
    scopecheck/needs: |
      - {apiGroups: [""], resources: [pods], verbs: [get, list]}
spec:
  template:
    spec:
      serviceAccountName: migrate
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "-5"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "-5"
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "-5"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: migrate}
subjects:
  - {kind: ServiceAccount, name: migrate, namespace: demo}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: upgrade
  annotations:
    helm.sh/hook: pre-upgrade
spec:
  template:
    spec:
      serviceAccountName: app
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: smoke
  annotations:
    argocd.argoproj.io/hook: PostSync
spec:
  template:
    spec:
      serviceAccountName: app
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
