# expect failure invalid-promql: PrometheusRule demo/web: Prometheus refuses the expr of alert ManyErrors
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: web}
spec:
  groups:
    - name: web
      rules:
        - alert: ManyErrors
          expr: sum(rate(errors_total)) > 1
          for: 10m
