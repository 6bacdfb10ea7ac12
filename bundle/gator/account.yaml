apiVersion: v1
kind: ServiceAccount
metadata: {name: monitor, namespace: agents}
