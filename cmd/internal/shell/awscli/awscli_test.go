package awscli

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/model/iam"
	"scopecheck/cmd/internal/shell/script"
)

func TestIrregularCommandsNameRealActions(t *testing.T) {
	for command, actions := range irregular {
		for _, name := range actions {
			if action, _ := iam.Lookup(name); action.Name != name {
				t.Errorf("%s needs %s, which does not exist", command, name)
			}
		}
	}
}

func TestCalls(t *testing.T) {
	needs := func(command string, actions ...string) []Call {
		return []Call{{Command: command, Actions: actions, Known: len(actions) > 0}}
	}
	for text, want := range map[string][]Call{
		"aws --region x --debug ssm get-parameter --name a": needs("ssm get-parameter", "ssm:GetParameter"),
		"aws elbv2 describe-target-health":                  needs("elbv2 describe-target-health", "elasticloadbalancing:DescribeTargetHealth"),
		"aws eks wait addon-active --addon-name a":          needs("eks wait addon-active", "eks:DescribeAddon"),
		"aws ec2 wait instance-terminated":                  needs("ec2 wait instance-terminated", "ec2:DescribeInstances"),
		"aws s3 cp --recursive . s3://$BUCKET/":             needs("s3 cp", "s3:PutObject"),
		"aws s3 sync s3://b/ .":                             needs("s3 sync", "s3:ListBucket", "s3:GetObject"),
		`aws s3 cp "$A" "$B"`:                               needs("s3 cp"),
		`aws "$SERVICE" list`:                               needs(""),
		"aws ec2 make-coffee":                               needs("ec2 make-coffee"),
		"aws s3 rm s3://b/k || true":                        {{"s3 rm", []string{"s3:DeleteObject"}, true, true}},
		"aws sts get-caller-identity; aws --version":        nil,
		"aws s3 ls --endpoint-url http://minio":             nil,
		"export AWS_PROFILE=other; aws s3 ls":               nil,
	} {
		if diff := cmp.Diff(want, Calls(script.Run(script.Source{Text: text}, script.Environment{}))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}
