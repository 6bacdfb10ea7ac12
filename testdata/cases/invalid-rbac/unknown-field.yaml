# Helm would store this rule for every name.
# expect warning invalid-rbac: Role demo/typo is refused by kubectl, and loses a field under Helm: rules[0] has the unknown key "resourceName" (did you mean "resourceNames"?)
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: typo}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get], resourceName: [one]}
