package lib.scopecheck.rules.missing_cloud_permission_test

import data.lib.scopecheck.rules.missing_cloud_permission
import data.testing.cloud
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := missing_cloud_permission.findings with input as given
}

task(role_fields) := cloud.stack({
	"roles": [object.union({"id": "backup", "address": "aws_iam_role.backup", "file": "main.tf", "line": 1, "certain": true, "unread": []}, role_fields)],
	"scripts": [{
		"address": "aws_ecs_task_definition.backup", "name": "container main", "file": "main.tf", "line": 9, "role": "backup",
		"calls": [{"command": "s3 cp", "actions": ["s3:PutObject"], "known": true, "tolerated": false}],
	}],
})

allowed(action) := {"statements": [cloud.statement({"actions": [action]})]}

test_an_action_that_no_policy_allows if {
	findings := missing_cloud_permission.findings with input as task(allowed("s3:Get*"))
	findings == {{
		"level": "failure",
		"object": "aws_ecs_task_definition.backup",
		"summary": "aws_ecs_task_definition.backup (container main) cannot call s3:PutObject as aws_iam_role.backup",
		"notes": [{"label": "needs", "text": "it runs `aws s3 cp`"}, {"label": "refused", "text": "no policy allows it"}],
		"fix": "allow s3:PutObject in a policy of aws_iam_role.backup (main.tf:1)",
		"key": "s3:PutObject",
		"at": {"file": "main.tf", "line": 1},
		"extra": {"actions": {"s3:PutObject"}, "role": "aws_iam_role.backup"},
	}}
}

test_an_action_that_a_pattern_allows if found(task(allowed("s3:put*"))) == set()

test_a_role_with_no_policy if {
	found(task({"statements": []})) == {"warning: aws_ecs_task_definition.backup (container main) cannot call s3:PutObject as aws_iam_role.backup"}
}

test_a_policy_that_could_not_be_read if {
	found(task({"statements": [], "unread": ["var.policy"]})) == {"skipped: aws_ecs_task_definition.backup (container main): not checked whether it can call s3:PutObject, since var.policy could not be read"}
}
