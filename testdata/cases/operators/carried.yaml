# What a controller deploys from a custom resource is named, since it is not judged.
# expect skipped not-checked: Template demo/shop was not fully checked: the Pods inside it are not judged; check the manifests that come of it, as `oc process --local -f FILE` prints them
# expect skipped not-checked: HelmChart demo/proxy was not fully checked: it deploys a chart, which is not followed; check the manifests that come of it
# expect skipped not-checked: Template demo/older was not fully checked: the Roles inside it are not judged; check the manifests that come of it, as `oc process --local -f FILE` prints them
{apiVersion: v1, kind: Template, metadata: {name: older}, objects: [{apiVersion: v1, kind: Role, metadata: {name: a}}]}
---
apiVersion: template.openshift.io/v1
kind: Template
metadata: {name: shop}
objects:
  - {apiVersion: v1, kind: Pod, metadata: {name: "${NAME}"}, spec: {containers: [{name: web, image: web}]}}
---
{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: proxy}, spec: {chart: proxy}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: refers-only}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
