package aws

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/facts/script"
	"scopecheck/policy"
)

func TestLookupIgnoresCase(t *testing.T) {
	for name, want := range map[string]Action{
		"EKS:listclusters":    {"eks:ListClusters", false},
		"eks:DescribeCluster": {"eks:DescribeCluster", true},
		"eks:DescribeClustre": {},
		"#:Each":              {},
	} {
		if got, _ := Lookup(name); got != want {
			t.Errorf("Lookup(%q) = %v, want %v", name, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	for name, want := range map[string]string{
		"ec2:DescribeInstance":         "ec2:DescribeInstances",
		"secretmanager:GetSecretValue": "secretsmanager:GetSecretValue",
		"s3:MakeCoffee":                "",
	} {
		if got := Nearest(name); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestInstanceTypes(t *testing.T) {
	if got, _ := Instance("t3.large"); got != (InstanceType{"amd64", 1930, 7452, 35}) {
		t.Errorf("t3.large = %v", got)
	}
	for line := range strings.Lines(instancesText) {
		name, _, _ := strings.Cut(line, " ")
		if got, ok := Instance(name); name != "#" && (!ok || got.MilliCPU <= 0 || got.MemoryMiB <= 0 || got.Pods <= 0) {
			t.Errorf("%s = %v", name, got)
		}
	}
}

func TestIrregularCommandsNameRealActions(t *testing.T) {
	for command, actions := range irregular {
		for _, name := range actions {
			if action, _ := Lookup(name); action.Name != name {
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

func TestThePolicyNamesRealActions(t *testing.T) {
	source, err := fs.ReadFile(policy.Files, "lib/scopecheck/aws/programs/programs.rego")
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`[a-z0-9]+:[A-Z]\w+`).FindAllString(string(source), -1)
	if len(names) == 0 {
		t.Fatal("the catalogue names no action")
	}
	for _, name := range names {
		if action, _ := Lookup(name); action.Name != name {
			t.Errorf("%s is no action", name)
		}
	}
}
