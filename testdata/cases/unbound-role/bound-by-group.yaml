# The input settles what the account is granted, so the warning does not stand in for the failure.
# expect failure missing-permission: Deployment demo/app cannot list pods in namespace demo
# expect warning unbound-role: Role demo/app is bound to nothing, while Deployment demo/app runs as ServiceAccount demo/app and goes without
apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
  annotations:
    scopecheck/needs: '[{apiGroups: [""], resources: [pods], verbs: [list]}]'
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
  - {apiGroups: [""], resources: [pods], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: reviews}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:auth-delegator"}
subjects:
  - {kind: Group, name: "system:serviceaccounts:demo"}
