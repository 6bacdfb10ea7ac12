# An OpenTelemetryCollector needs what its configuration asks for.
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: events}
spec:
  serviceAccount: events
  config:
    receivers: {k8s_events: {namespaces: [demo]}}
    exporters: {debug: {}}
    service: {pipelines: {logs: {receivers: [k8s_events], exporters: [debug]}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: events}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: events, namespace: demo}]
