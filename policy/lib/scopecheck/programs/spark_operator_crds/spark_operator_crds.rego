package lib.scopecheck.programs.spark_operator_crds

import data.lib.scopecheck.told

program := {
	"name": "spark-operator-crds",
	"images": ["spark-operator/kubectl"],
	"source": "https://github.com/kubeflow/spark-operator",
	"read": ["2.3.0", "2.5.2"],
	"files": ["docker/Dockerfile.kubectl", "charts/spark-operator-chart/crds"],
}

# The image is kubectl with the operator's CRDs in a folder, which no manifest shows.
needs := [row |
	"apply" in told.words
	trim_right(told.value(["--filename", "-f"], ""), "/") == "/etc/spark-operator/crds"
	some row in [
		object.union(_definitions, {"verbs": ["patch"], "why": "it applies the CRDs in its image"}),
		object.union(_definitions, {"verbs": ["create"], "optional": true, "why": "it creates a CRD that is absent"}),
	]
]

_definitions := {
	"on": ["customresourcedefinitions.apiextensions.k8s.io"],
	"names": ["scheduledsparkapplications.sparkoperator.k8s.io", "sparkapplications.sparkoperator.k8s.io", "sparkconnects.sparkoperator.k8s.io"],
}
