# An empty name, a pattern, a named create and a named watch.
# expect warning ineffective-rule: Role demo/app grants nothing on configmaps to Deployment demo/app: this create request carries no name, so a rule with resourceNames never allows it
# expect warning ineffective-rule: Role demo/app grants nothing on leases.coordination.k8s.io to Deployment demo/app: its resourceNames holds only an empty name, which no object has
# expect warning ineffective-rule: Role demo/app grants nothing on secrets to Deployment demo/app: resourceNames has no wildcards, so "app-*" matches only itself
# expect warning ineffective-rule: Role demo/app grants nothing on services to Deployment demo/app: this watch request carries no name, so a rule with resourceNames never allows it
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
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get], resourceNames: [""]}
  - {apiGroups: [""], resources: [secrets], verbs: [get], resourceNames: ["app-*"]}
  - {apiGroups: [""], resources: [configmaps], verbs: [create], resourceNames: [state]}
  - {apiGroups: [""], resources: [services], verbs: [list]}
  - {apiGroups: [""], resources: [services], verbs: [watch], resourceNames: [web]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
