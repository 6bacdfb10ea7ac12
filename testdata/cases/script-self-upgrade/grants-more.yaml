# expect failure missing-permission: Job demo/upgrade cannot list pods in namespace demo
apiVersion: v1
kind: ServiceAccount
metadata: {name: upgrade, labels: {app.kubernetes.io/instance: rel}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: upgrade, labels: {app.kubernetes.io/instance: rel}}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [list, create, update]}
  - {apiGroups: [""], resources: [serviceaccounts, configmaps], verbs: [get, patch]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, patch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: upgrade, labels: {app.kubernetes.io/instance: rel}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: upgrade}
subjects: [{kind: ServiceAccount, name: upgrade, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: upgrade, labels: {app.kubernetes.io/instance: rel}}
spec:
  template:
    spec:
      serviceAccountName: upgrade
      restartPolicy: Never
      containers:
        - name: main
          image: example/helm:3.19
          args: [upgrade, rel, repo/chart]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: agents, namespace: demo, labels: {app.kubernetes.io/instance: rel}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: viewer, labels: {app.kubernetes.io/instance: rel}}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
