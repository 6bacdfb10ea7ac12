# Served by Kubernetes, by the cluster's CRD, and by a CRD that comes along.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: current}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: current}
---
apiVersion: example.test/v1
kind: Widget
metadata: {name: stored}
---
apiVersion: example.test/v1beta2
kind: Widget
metadata: {name: served}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.test}
spec:
  group: example.test
  names: {kind: Gadget, plural: gadgets}
  versions:
    - {name: v1alpha1, served: true, storage: true}
---
apiVersion: example.test/v1alpha1
kind: Gadget
metadata: {name: defined}
