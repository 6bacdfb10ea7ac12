apiVersion: apps/v1
kind: DaemonSet
metadata: {name: monitor, namespace: agents}
spec:
  selector:
    matchLabels: {app: monitor}
  template:
    metadata:
      labels: {app: monitor}
    spec:
      serviceAccountName: monitor
      containers:
        - name: monitor
          image: registry.example/acme/monitor:1.0.0
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
