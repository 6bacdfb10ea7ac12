version: 1
workloadKinds:
  - {apiGroup: example.com, kind: Fleet, template: spec.worker}
needs:
  - image: acme/app
    permissions:
      - {apiGroups: [""], resources: [secrets], verbs: [get]}
  - workload: Deployment/app
    permissions:
      - {apiGroups: [""], resources: [services], verbs: [get]}
waivers:
  - {rule: missing-permission, object: app, permission: {resource: services}, reason: only read in debug builds, expires: 2200-01-01}
levels:
  ineffective-rule: failure
