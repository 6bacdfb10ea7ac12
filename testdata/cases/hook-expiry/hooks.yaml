# Only the first is a hook of Argo CD with a short life.
# expect warning hook-expiry: Job demo/brief, a PreSync hook, is deleted 600 seconds after it ends
apiVersion: batch/v1
kind: Job
metadata:
  name: brief
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  ttlSecondsAfterFinished: 600
  template: {spec: {containers: [{name: main, image: acme/job}]}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: lasting
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  ttlSecondsAfterFinished: 86400
  template: {spec: {containers: [{name: main, image: acme/job}]}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: plain
  annotations: {}
spec:
  ttlSecondsAfterFinished: 60
  template: {spec: {containers: [{name: main, image: acme/job}]}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: helm-only
  annotations: {helm.sh/hook: pre-install}
spec:
  ttlSecondsAfterFinished: 60
  template: {spec: {containers: [{name: main, image: acme/job}]}}
