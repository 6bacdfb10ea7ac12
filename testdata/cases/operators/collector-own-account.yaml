# A collector that names no account gets one from its operator.
# expect failure missing-permission: OpenTelemetryCollector demo/events cannot list and watch events cluster-wide
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: events}
spec:
  config:
    receivers: {k8s_events: {namespaces: []}}
    exporters: {debug: {}}
    service: {pipelines: {logs: {receivers: [k8s_events], exporters: [debug]}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: events}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: events-collector, namespace: demo}]
