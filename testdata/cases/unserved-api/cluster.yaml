# Kubernetes 1.25 with one CRD.
apiVersion: v1
kind: Node
metadata: {name: a}
status: {nodeInfo: {kubeletVersion: v1.25.3}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.test}
spec:
  group: example.test
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true}
    - {name: v1beta2, served: true}
    - {name: v1beta1, served: true, deprecated: true}
    - {name: v1alpha2, served: true}
    - {name: v1alpha1, served: false}
