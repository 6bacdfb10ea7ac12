package lib.scopecheck.programs.prometheus_admission_webhook

program := {
	"name": "prometheus-admission-webhook",
	"images": ["prometheus-operator/admission-webhook"],
	"complete": true,
	"source": "https://github.com/prometheus-operator/prometheus-operator",
	"read": ["0.93.0"],
	"files": ["cmd/admission-webhook", "pkg/admission"],
}

needs := [{"watch": []}]
