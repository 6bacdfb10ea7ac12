apiVersion: v1
kind: ServiceAccount
metadata: {name: tidy}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: tidy}
rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: tidy}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tidy}
subjects: [{kind: ServiceAccount, name: tidy, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: tidy}
spec:
  template:
    spec:
      serviceAccountName: tidy
      restartPolicy: Never
      containers:
        - name: main
          image: example/kubectl:1.33
          command:
            - sh
            - -ec
            - |
              kubectl delete pvc data
