# The whole truth about Secrets and two kinds of class.
apiVersion: v1
kind: Secret
metadata: {name: held}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
