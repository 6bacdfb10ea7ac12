package lib.scopecheck.rules.ineffective_statement_test

import data.lib.scopecheck.rules.ineffective_statement
import data.testing.cloud
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := ineffective_statement.findings with input as given
}

allowing(action, resource) := cloud.stack({
	"policies": [cloud.policy("identity", [cloud.statement({"actions": [action], "resources": [resource]})])],
	"actions": {
		"eks:ListClusters": {"exists": true},
		"s3:GetObjects": {"knownService": true, "nearest": "s3:GetObject"},
		"novel:Act": {"knownService": false, "nearest": ""},
	},
})

test_a_misspelt_action if {
	findings := ineffective_statement.findings with input as allowing("s3:GetObjects", "*")
	findings == {{
		"level": "warning",
		"object": "aws_iam_policy.main",
		"summary": "aws_iam_policy.main: a statement names s3:GetObjects, which is no IAM action",
		"fix": "did you mean s3:GetObject?",
		"key": "s3:GetObjects",
		"at": {"file": "main.tf", "line": 3},
	}}
}

test_an_action_that_takes_no_resource if {
	found(allowing("eks:ListClusters", "arn:aws:eks:eu-west-1:1:cluster/main")) == {"warning: aws_iam_policy.main: a statement limits eks:ListClusters to a resource, which leaves it without effect"}
	found(allowing("eks:ListClusters", "*")) == set()
}

test_a_service_that_is_newer_than_the_table if found(allowing("novel:Act", "*")) == set()
