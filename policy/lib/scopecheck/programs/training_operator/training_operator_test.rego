package lib.scopecheck.programs.training_operator_test

import data.testing

test_defaults if {
	testing.needs({"image": "kubeflow/training-operator:v1.9.0"}) == {
		"create services cluster-wide",
		"create,delete pods cluster-wide",
		"list,update,watch secrets in kubeflow",
		"list,watch configmaps cluster-wide",
		"list,watch jaxjobs.kubeflow.org cluster-wide",
		"list,watch mpijobs.kubeflow.org cluster-wide",
		"list,watch paddlejobs.kubeflow.org cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch pytorchjobs.kubeflow.org cluster-wide",
		"list,watch rolebindings.rbac.authorization.k8s.io cluster-wide",
		"list,watch roles.rbac.authorization.k8s.io cluster-wide",
		"list,watch serviceaccounts cluster-wide",
		"list,watch services cluster-wide",
		"list,watch tfjobs.kubeflow.org cluster-wide",
		"list,watch validatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"list,watch xgboostjobs.kubeflow.org cluster-wide",
		"optional create,patch events cluster-wide",
		"update jaxjobs.kubeflow.org/status cluster-wide",
		"update mpijobs.kubeflow.org/status cluster-wide",
		"update paddlejobs.kubeflow.org/status cluster-wide",
		"update pytorchjobs.kubeflow.org/status cluster-wide",
		"update tfjobs.kubeflow.org/status cluster-wide",
		"update xgboostjobs.kubeflow.org/status cluster-wide",
		"update validatingwebhookconfigurations.admissionregistration.k8s.io named validator.training-operator.kubeflow.org cluster-wide",
	}
}

test_one_scheme_in_one_namespace if {
	testing.needs({
		"image": "kubeflow/training-operator:v1.7.0",
		"args": ["--enable-scheme=TFJob", "--namespace=shop", "--gang-scheduler-name=volcano", "--leader-elect"],
	}) == {
		"create leases.coordination.k8s.io in demo",
		"create services in shop",
		"create,delete pods in shop",
		"get,update leases.coordination.k8s.io named 1ca428e5.training-operator.kubeflow.org in demo",
		"list,watch podgroups.scheduling.volcano.sh in shop",
		"list,watch pods in shop",
		"list,watch services in shop",
		"list,watch tfjobs.kubeflow.org in shop",
		"optional create,patch events in shop",
		"update tfjobs.kubeflow.org/status in shop",
	}
}
