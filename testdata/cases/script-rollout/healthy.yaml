apiVersion: v1
kind: ServiceAccount
metadata: {name: restart}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: restart}
rules:
  - {apiGroups: [apps], resources: [deployments], resourceNames: [web, worker], verbs: [get, list, watch, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: restart}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: restart}
subjects: [{kind: ServiceAccount, name: restart, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: restart}
spec:
  template:
    spec:
      serviceAccountName: restart
      restartPolicy: Never
      containers:
        - name: main
          image: example/kubectl:1.33
          command: [sh, /scripts/restart.sh]
          env:
            - {name: TARGETS, value: web worker}
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
          volumeMounts: [{name: scripts, mountPath: /scripts}]
      volumes: [{name: scripts, configMap: {name: restart}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: restart}
data:
  restart.sh: |
    set -eu
    roll() { kubectl -n "$NAMESPACE" rollout "$@"; }
    for name in $TARGETS; do
      roll restart "deploy/$name"
      roll status "deploy/$name"
    done
    if [ "${PRUNE:-}" = true ]; then kubectl delete pods --all; fi
