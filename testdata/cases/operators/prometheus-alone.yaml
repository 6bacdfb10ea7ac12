# Without its monitors, a Prometheus must still find targets somewhere.
# expect skipped not-checked: Prometheus demo/main was not fully checked: no monitor that it selects is in the input
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main}
spec: {serviceAccountName: prometheus, version: v3.1.0, podMonitorSelector: {}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: prometheus}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: prometheus, namespace: demo}]
