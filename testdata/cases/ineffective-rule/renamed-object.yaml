# The release prefixes the ConfigMap, and the rule does not.
# expect warning ineffective-rule: Role demo/app grants nothing on configmaps to Deployment demo/app: its resourceNames has "app-config", while the release renders that object as "rel-app-config"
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
  - {apiGroups: [""], resources: [configmaps], verbs: [get], resourceNames: [app-config]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: rel-app-config}
