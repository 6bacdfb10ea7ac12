# The pod template may lie anywhere in a custom resource.
# expect failure missing-service-account: Search demo/main runs as ServiceAccount demo/serach, which is not rendered, while ServiceAccount demo/search is and goes unused
apiVersion: search.example.com/v1
kind: Search
metadata: {name: main}
spec: {nodeSets: [{name: all, podTemplate: {spec: {serviceAccountName: serach}}}]}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: search}}
