# A PreSync hook runs before the Sync phase makes its account.
# expect failure hook-order: Job demo/migrate runs as a PreSync hook, but ServiceAccount demo/migrate is only applied in the phase Sync, wave 0
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    argocd.argoproj.io/hook: PreSync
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
metadata: {name: migrate}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: migrate}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: migrate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: migrate}
subjects:
  - {kind: ServiceAccount, name: migrate, namespace: demo}
