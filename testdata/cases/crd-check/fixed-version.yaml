# Later versions no longer get their CRD, so the Roles are enough.
# expect warning ineffective-rule: Role demo/pytorch-operator grants nothing on customresourcedefinitions.apiextensions.k8s.io to Deployment demo/pytorch-operator: a cluster-scoped kind takes a ClusterRole and a ClusterRoleBinding, and this role is only bound in a namespace
# expect warning ineffective-rule: Role demo/tf-job-operator grants nothing on customresourcedefinitions.apiextensions.k8s.io to Deployment demo/tf-job-operator: a cluster-scoped kind takes a ClusterRole and a ClusterRoleBinding, and this role is only bound in a namespace
apiVersion: v1
kind: ServiceAccount
metadata: {name: tf-job-operator}
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: Role
metadata: {name: tf-job-operator}
rules:
  - {apiGroups: [kubeflow.org], resources: [tfjobs], verbs: [get, list, watch, update]}
  - {apiGroups: [""], resources: [pods, services, endpoints], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: RoleBinding
metadata: {name: tf-job-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tf-job-operator}
subjects: [{kind: ServiceAccount, name: tf-job-operator, namespace: demo}]
---
apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: tf-job-operator}
spec:
  template:
    metadata: {labels: {name: tf-job-operator}}
    spec:
      serviceAccountName: tf-job-operator
      containers:
        - name: operator
          image: gcr.io/kubeflow-images-public/tf_operator:v0.5.2
          command: [/opt/kubeflow/tf-operator.v1beta2, --namespace=demo]
          env:
            - name: KUBEFLOW_NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: pytorch-operator}
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: Role
metadata: {name: pytorch-operator}
rules:
  - {apiGroups: [kubeflow.org], resources: [pytorchjobs], verbs: [get, list, watch, update]}
  - {apiGroups: [""], resources: [pods, services, endpoints], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: RoleBinding
metadata: {name: pytorch-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: pytorch-operator}
subjects: [{kind: ServiceAccount, name: pytorch-operator, namespace: demo}]
---
apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: pytorch-operator}
spec:
  template:
    metadata: {labels: {name: pytorch-operator}}
    spec:
      serviceAccountName: pytorch-operator
      containers:
        - name: operator
          image: gcr.io/kubeflow-images-public/pytorch-operator:v0.5.1
          command: [/pytorch-operator.v1beta2, --namespace=demo]
          env:
            - name: KUBEFLOW_NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
