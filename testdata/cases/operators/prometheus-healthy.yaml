# A Prometheus discovers targets where its monitors say.
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main}
spec: {serviceAccountName: prometheus, version: v3.1.0, podMonitorSelector: {matchLabels: {scraped: "yes"}}}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: shop, labels: {scraped: "yes"}}
spec: {namespaceSelector: {matchNames: [demo]}}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: for-another-server}
spec: {namespaceSelector: {any: true}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: prometheus}, automountServiceAccountToken: false}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: prometheus}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: prometheus, namespace: demo}]
