# The built-in Role exists in kube-system only.
# expect failure dangling-role-ref: RoleBinding demo/app-auth grants nothing to Deployment demo/app: it refers to Role demo/extension-apiserver-authentication-reader, which is not rendered, while Role kube-system/extension-apiserver-authentication-reader is there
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
kind: RoleBinding
metadata: {name: app-auth}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: extension-apiserver-authentication-reader}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
