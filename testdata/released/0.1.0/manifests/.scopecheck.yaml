version: 1
namespace: shop
workloadKinds:
  - {apiGroup: example.com, kind: Fleet, template: spec.worker}
needs:
  - image: acme/agent
    permissions:
      - {apiGroups: [""], resources: [nodes], verbs: [get]}
waivers:
  - {rule: missing-permission, object: Deployment/web, permission: {resource: secrets}, reason: debug builds only, expires: 2199-12-31}
levels:
  ineffective-rule: failure
groups:
  platform: false
search:
  budget: 50
