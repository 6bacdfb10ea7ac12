package lib.scopecheck.programs.kafka

program := {
	"name": "kafka",
	"images": ["apache/kafka"],
	"complete": true,
	"source": "https://github.com/apache/kafka",
	"read": ["3.8.0"],
	"files": ["gradle/dependencies.gradle"],
}

needs := [{"watch": []}]
