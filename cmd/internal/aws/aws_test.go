package aws

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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

func TestParseCall(t *testing.T) {
	for line, want := range map[string]Call{
		"--region x --debug ssm get-parameter --name secret": {"ssm get-parameter", []string{"ssm:GetParameter"}, true},
		"elbv2 describe-target-health":                       {"elbv2 describe-target-health", []string{"elasticloadbalancing:DescribeTargetHealth"}, true},
		"eks wait addon-active --addon-name a":               {"eks wait addon-active", []string{"eks:DescribeAddon"}, true},
		"ec2 wait instance-terminated":                       {"ec2 wait instance-terminated", []string{"ec2:DescribeInstances"}, true},
		"s3 cp --recursive . s3://b/":                        {"s3 cp", []string{"s3:PutObject"}, true},
		"s3 sync s3://b/ .":                                  {"s3 sync", []string{"s3:ListBucket", "s3:GetObject"}, true},
		"s3 cp <unknown> <unknown>":                          {"s3 cp", nil, false},
		"sts get-caller-identity":                            {"sts get-caller-identity", []string{}, true},
		"s3 ls --endpoint-url http://minio":                  {Known: true},
		"--version":                                          {Known: true},
		"<unknown>":                                          {},
		"ec2 make-coffee":                                    {Command: "ec2 make-coffee"},
	} {
		if diff := cmp.Diff(want, ParseCall(strings.Fields(line))); diff != "" {
			t.Errorf("aws %s (-want +got):\n%s", line, diff)
		}
	}
}
