package lib.scopecheck.programs.spark_operator_crds_test

import data.testing

test_applies_the_crds_in_its_image if {
	testing.needs({"image": "kubeflow/spark-operator/kubectl:2.3.0", "args": ["apply", "--server-side", "-f", "/etc/spark-operator/crds"]}) == {
		"optional create customresourcedefinitions.apiextensions.k8s.io named scheduledsparkapplications.sparkoperator.k8s.io cluster-wide",
		"optional create customresourcedefinitions.apiextensions.k8s.io named sparkapplications.sparkoperator.k8s.io cluster-wide",
		"optional create customresourcedefinitions.apiextensions.k8s.io named sparkconnects.sparkoperator.k8s.io cluster-wide",
		"patch customresourcedefinitions.apiextensions.k8s.io named scheduledsparkapplications.sparkoperator.k8s.io cluster-wide",
		"patch customresourcedefinitions.apiextensions.k8s.io named sparkapplications.sparkoperator.k8s.io cluster-wide",
		"patch customresourcedefinitions.apiextensions.k8s.io named sparkconnects.sparkoperator.k8s.io cluster-wide",
	}
}

test_other_folders_are_unknown if {
	testing.needs({"image": "kubeflow/spark-operator/kubectl:2.3.0", "args": ["apply", "-f", "/other"]}) == set()
}
