apiVersion: v1
kind: ServiceAccount
metadata: {name: seed}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: seed}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [seed], verbs: [get, create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: seed}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: seed}
subjects: [{kind: ServiceAccount, name: seed, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: seed}
spec:
  template:
    spec:
      serviceAccountName: seed
      restartPolicy: Never
      containers:
        - name: main
          image: example/kubectl:1.33
          command:
            - sh
            - -ec
            - |
              cat <<END | kubectl apply -f - --kubeconfig /remote/config
              apiVersion: v1
              kind: ConfigMap
              metadata:
                name: seed
              data:
                at: "$(date)"
              END
