# Removed, not yet there, never there, and on the way out.
# expect failure unserved-api: Deployment demo/invented uses apps/v2, a version that Kubernetes has never served
# expect failure unserved-api: Deploymnet demo/mistyped uses apps/v1, a group that has no kind Deploymnet
# expect failure unserved-api: FlowSchema early uses flowcontrol.apiserver.k8s.io/v1, which Kubernetes serves from 1.29, not in 1.25
# expect failure unserved-api: Gadget demo/undefined uses example.test/v1, and no CRD defines Gadget in that group
# expect failure unserved-api: PodDisruptionBudget demo/removed uses policy/v1beta1, which Kubernetes stopped serving in 1.25
# expect failure unserved-api: TargetGroupBinding demo/auto-mode uses eks.amazonaws.com/v1, which comes with EKS Auto Mode, and this cluster has none
# expect failure unserved-api: Widget demo/unserved uses example.test/v1alpha1, a version that its CRD does not serve
# expect warning unserved-api: HorizontalPodAutoscaler demo/deprecated uses autoscaling/v2beta2, which is deprecated, and not served from Kubernetes 1.26
# expect warning unserved-api: Widget demo/deprecated uses example.test/v1beta1, which its CRD marks as deprecated
# expect warning unserved-api: Widget demo/outdated uses example.test/v1alpha2, an outdated version: its CRD stores v1
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: removed}
---
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata: {name: deprecated}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: early}
---
apiVersion: apps/v2
kind: Deployment
metadata: {name: invented}
spec:
  template: {spec: {containers: [{name: main, image: acme/app}]}}
---
apiVersion: apps/v1
kind: Deploymnet
metadata: {name: mistyped}
---
apiVersion: example.test/v1alpha1
kind: Widget
metadata: {name: unserved}
---
apiVersion: example.test/v1alpha2
kind: Widget
metadata: {name: outdated}
---
apiVersion: example.test/v1beta1
kind: Widget
metadata: {name: deprecated}
---
apiVersion: example.test/v1
kind: Gadget
metadata: {name: undefined}
---
apiVersion: eks.amazonaws.com/v1
kind: TargetGroupBinding
metadata: {name: auto-mode}
