# Needs by image and by name, a further kind of workload, a waiver and a level.
# expect failure missing-permission: Deployment demo/app cannot get secrets in namespace demo
# expect failure missing-permission: Fleet demo/workers cannot get secrets in namespace demo
# expect failure ineffective-rule: Role demo/app grants nothing on nodes to Deployment demo/app and Fleet demo/workers: a cluster-scoped kind takes a ClusterRole and a ClusterRoleBinding, and this role is only bound in a namespace
# expect exception missing-permission: Deployment demo/app cannot get services in namespace demo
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
  - {apiGroups: [""], resources: [pods, nodes], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: example.com/v1
kind: Fleet
metadata: {name: workers}
spec:
  worker:
    spec:
      serviceAccountName: app
      containers: [{name: main, image: "mirror.example/acme/app:2.0"}]
