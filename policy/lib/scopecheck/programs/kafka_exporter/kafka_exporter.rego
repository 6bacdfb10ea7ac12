package lib.scopecheck.programs.kafka_exporter

program := {
	"name": "kafka-exporter",
	"images": ["danielqsj/kafka-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/danielqsj/kafka_exporter",
	"read": ["1.9.0"],
	"files": ["."],
}

needs := [{"watch": []}]
