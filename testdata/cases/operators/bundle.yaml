# An OLM bundle's deployments run with what its permissions grant.
# expect failure missing-permission: Deployment demo/gadget cannot list secrets cluster-wide
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: gadget.v2.0.0, namespace: placeholder}
spec:
  installModes: [{type: OwnNamespace, supported: true}, {type: AllNamespaces, supported: false}]
  install:
    strategy: deployment
    spec:
      permissions:
        - {serviceAccountName: gadget, rules: [{apiGroups: [""], resources: [secrets], verbs: [list]}]}
      clusterPermissions:
        - {serviceAccountName: gadget, rules: [{apiGroups: [""], resources: [nodes], verbs: [list]}]}
      deployments:
        - name: gadget
          spec:
            template:
              metadata:
                annotations:
                  scopecheck/needs: '[{apiGroups: [""], resources: [secrets, nodes], verbs: [list], scope: cluster}]'
              spec: {serviceAccountName: gadget, containers: [{name: manager, image: registry.example/gadget:2.0.0}]}
