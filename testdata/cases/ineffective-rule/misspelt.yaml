# A slip, a singular, a subresource and a verb.
# expect warning ineffective-rule: Role demo/app grants nothing on pods/logs to Deployment demo/app: there is no such resource; did you mean "pods/log"?
# expect warning ineffective-rule: Role demo/app grants nothing on rolebidings to Deployment demo/app: there is no such resource; did you mean "rolebindings"?
# expect warning ineffective-rule: Role demo/app grants nothing on secret to Deployment demo/app: there is no such resource; did you mean "secrets"?
# expect warning ineffective-rule: Role demo/app does not grant watch on services to Deployment demo/app: there is no verb "wacth"; did you mean "watch"?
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
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebidings], verbs: [get]}
  - {apiGroups: [""], resources: [secret, pods/logs], verbs: [get]}
  - {apiGroups: [""], resources: [services], verbs: [wacth]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
