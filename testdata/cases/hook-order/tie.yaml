# With equal weights Helm goes by name, and the account comes after the Job.
# expect warning hook-order: Job demo/migrate runs as a pre-install hook, but ServiceAccount demo/runner is created after it, since hooks run by weight and then by name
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
      serviceAccountName: runner
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runner
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "0"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "0"
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: migrate}
subjects:
  - {kind: ServiceAccount, name: runner, namespace: demo}
