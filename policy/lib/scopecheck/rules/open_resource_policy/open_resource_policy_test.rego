package lib.scopecheck.rules.open_resource_policy_test

import data.lib.scopecheck.rules.open_resource_policy
import data.testing.cloud
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := open_resource_policy.findings with input as given
}

allowing(service, more) := cloud.stack({"policies": [cloud.policy("resource", [cloud.statement(object.union(
	{"actions": ["sqs:SendMessage"], "principals": {"Service": [service]}},
	more,
))])]})

test_a_service_with_no_condition if {
	findings := open_resource_policy.findings with input as allowing("sns.amazonaws.com", {})
	findings == {{
		"level": "warning",
		"object": "aws_iam_policy.main",
		"summary": "aws_iam_policy.main: a statement allows sns.amazonaws.com to sqs:SendMessage on behalf of any account",
		"fix": "add a condition on aws:SourceArn, or at least on aws:SourceAccount",
		"key": "sns.amazonaws.com sqs:SendMessage",
		"at": {"file": "main.tf", "line": 2},
	}}
}

test_a_condition_on_the_source if found(allowing("sns.amazonaws.com", {"conditions": [{"key": "aws:SourceArn"}]})) == set()

test_a_service_that_passes_no_source if found(allowing("events.amazonaws.com", {"actions": ["sns:Publish"]})) == set()
