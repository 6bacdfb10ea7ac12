package lib.scopecheck.programs.tf_operator

import data.lib.scopecheck.told

program := {
	"name": "tf-operator",
	"images": ["kubeflow-images-public/tf_operator", "kubeflow/tf-operator", "training/tf-operator"],
	"commands": ["tf-operator*", ""],
	"complete": false,
	"source": "https://github.com/kubeflow/training-operator",
	"read": ["0.3.0", "0.4.0", "0.5.0", "0.5.1", "0.5.2", "1.1.0", "1.2.1"],
	"files": ["cmd/tf-operator.*/app/server.go", "pkg/controller.*/tensorflow/controller.go"],
}

needs := [
	object.union(_crd_check, {"since": "0.4.0", "before": "0.5.0", "if": told.command != "tf-operator.v2"}),
	object.union(_crd_check, {"since": "0.5.0", "before": "0.5.2", "if": told.command == "tf-operator.v1beta1"}),
	object.union(_crd_check, {"since": "1.0.1", "optional": true, "why": "it logs whether its CRD exists"}),
	{"watch": ["tfjobs.kubeflow.org", "pods", "services"], "in": _watched, "why": "it runs TFJobs"},
	{"verbs": ["create"], "on": ["pods", "services"], "in": _watched, "why": "it runs each replica in a pod, behind a Service"},
	{"lock": "endpoints", "name": "tf-operator", "in": told.values(["$KUBEFLOW_NAMESPACE"], ["default"])},
]

_crd_check := {
	"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": "tfjobs.kubeflow.org",
	"why": "it gets its CRD at start-up and exits when that fails",
}

_watched := told.values(["--namespace"], [])
