# Its scrape configuration discovers pods, which it may not watch.
# expect failure missing-permission: Deployment demo/app cannot watch pods cluster-wide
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
      volumes: [{name: config, configMap: {name: scrape}}]
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
          volumeMounts: [{name: config, mountPath: /etc/app}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: app}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: app}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: app}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: scrape}
data:
  scrape.yaml: |
    scrape_configs:
      - job_name: pods
        kubernetes_sd_configs: [{role: pod}]
