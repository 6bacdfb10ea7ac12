# What an older version granted does not serve the newest.
# expect failure missing-permission: Deployment demo/gadget cannot list nodes cluster-wide
# expect skipped not-checked: ClusterServiceVersion demo/gadget.v0.9.0 was not fully checked: a newer version, or another operator, has a Deployment of the same name; check this one alone
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: gadget.v0.10.0}
spec:
  version: 0.10.0
  install:
    spec:
      clusterPermissions:
        - {serviceAccountName: gadget, rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]}
      deployments:
        - name: gadget
          spec:
            template:
              metadata:
                annotations:
                  scopecheck/needs: '[{apiGroups: [""], resources: [nodes], verbs: [list]}]'
              spec: {serviceAccountName: gadget, containers: [{name: manager, image: registry.example/gadget}]}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: gadget.v0.9.0}
spec:
  version: 0.9.0
  install:
    spec:
      clusterPermissions:
        - {serviceAccountName: gadget, rules: [{apiGroups: [""], resources: [nodes], verbs: [list]}]}
      deployments:
        - name: gadget
          spec:
            template:
              metadata:
                annotations:
                  scopecheck/needs: '[{apiGroups: [""], resources: [nodes], verbs: [list]}]'
              spec: {serviceAccountName: gadget, containers: [{name: manager, image: registry.example/gadget}]}
