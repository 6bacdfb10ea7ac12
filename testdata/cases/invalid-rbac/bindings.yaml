# Each of these is refused.
# expect failure invalid-rbac: ClusterRoleBinding no-namespace is refused by the API server: subjects[0] names a ServiceAccount without its namespace
# expect failure invalid-rbac: ClusterRoleBinding to-role is refused by the API server: roleRef has the kind "Role", where a ClusterRoleBinding takes ClusterRole
# expect failure invalid-rbac: RoleBinding demo/kind-case is refused by the API server: subjects[0] has the kind "serviceaccount", not ServiceAccount, User or Group
# expect failure invalid-rbac: RoleBinding demo/subject-group is refused by the API server: subjects[0] has the apiGroup "rbac.authorization.k8s.io", where a ServiceAccount takes ""
# expect failure invalid-rbac: RoleBinding demo/user-name is refused by the API server: subjects[0] names the ServiceAccount "system:serviceaccount:demo:app", which is not a DNS subdomain
# expect failure invalid-rbac: ServiceAccount demo/Upper_Case is refused by the API server: metadata.name is not a DNS subdomain
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: to-role}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: view}
subjects:
  - {kind: ServiceAccount, name: app, namespace: demo}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: no-namespace}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: app}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: kind-case}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
  - {kind: serviceaccount, name: app}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: subject-group}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: app, apiGroup: rbac.authorization.k8s.io}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: user-name}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: "system:serviceaccount:demo:app", namespace: demo}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: Upper_Case}
