# Any custom resource that names an account is a workload for the wiring rules.
# expect failure missing-service-account: Cache demo/main runs as ServiceAccount demo/cahce, which is not rendered, while ServiceAccount demo/cache is and goes unused
apiVersion: caches.example.com/v1
kind: Cache
metadata: {name: main}
spec: {podTemplate: {spec: {serviceAccountName: cahce}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: cache}}
