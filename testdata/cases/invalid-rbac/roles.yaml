# Each of these is refused.
# expect failure invalid-rbac: ClusterRole mixed is refused by the API server: rules[0] has nonResourceURLs beside apiGroups, resources or resourceNames
# expect failure invalid-rbac: ClusterRole no-selector is refused by the API server: aggregationRule has no selector
# expect failure invalid-rbac: Role demo/no-groups is refused by the API server: rules[0] has no apiGroups
# expect failure invalid-rbac: Role demo/no-verbs is refused by the API server: rules[0] has no verbs
# expect failure invalid-rbac: Role demo/null-rule is refused by the API server: rules[0] is not a mapping
# expect failure invalid-rbac: Role demo/scalar is refused by the API server: rules[0] must have a list of strings as verbs
# expect failure invalid-rbac: Role demo/url is refused by the API server: rules[0] has nonResourceURLs, which only a ClusterRole may have
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: no-verbs}
rules:
  - {apiGroups: [""], resources: [pods]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: no-groups}
rules:
  - {resources: [pods], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: null-rule}
rules:
  - null
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: url}
rules:
  - {nonResourceURLs: [/metrics], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: mixed}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get, list], nonResourceURLs: [/metrics]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: no-selector}
aggregationRule: {clusterRoleSelectors: []}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: scalar}
rules:
  - {apiGroups: [""], resources: [pods], verbs: get}
