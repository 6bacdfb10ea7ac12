package iam

import (
	"io/fs"
	"regexp"
	"testing"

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

func TestThePolicyNamesRealActions(t *testing.T) {
	source, err := fs.ReadFile(policy.Files, "lib/scopecheck/platform/aws/programs/programs.rego")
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
