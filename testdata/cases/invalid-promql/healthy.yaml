apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: web}
spec:
  groups:
    - name: web
      rules:
        - alert: ManyErrors
          expr: sum(rate(errors_total[5m])) > 1
          for: 10m
