# expect failure missing-permission: Job demo/label cannot get and patch namespaces named shop cluster-wide
apiVersion: v1
kind: ServiceAccount
metadata: {name: label}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: label}
rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: label}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: label}
subjects: [{kind: ServiceAccount, name: label, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: label}
spec:
  template:
    spec:
      serviceAccountName: label
      restartPolicy: Never
      containers:
        - name: main
          image: example/kubectl:1.33
          args: [label, ns, shop, tier=gold]
