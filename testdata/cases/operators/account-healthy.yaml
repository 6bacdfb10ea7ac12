# Any custom resource that names an account is a workload for the wiring rules.
apiVersion: caches.example.com/v1
kind: Cache
metadata: {name: main}
spec: {podTemplate: {spec: {serviceAccountName: cache}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: cache}}
