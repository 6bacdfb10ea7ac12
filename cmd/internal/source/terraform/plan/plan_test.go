package plan_test

import (
	"encoding/json"
	"strings"
	"testing"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/terraform/partial"
	"scopecheck/cmd/internal/source/terraform/plan"
)

const text = `{"format_version": "1.2", "terraform_version": "1.11.5",
"planned_values": {"root_module": {
  "resources": [
    {"address": "aws_iam_role.app", "mode": "managed", "type": "aws_iam_role", "name": "app",
     "values": {"tags": {"token": "hunter2", "team": "a"}}, "sensitive_values": {"tags": {"token": true}}}],
  "child_modules": [{"address": "module.bind[0]", "resources": [
    {"address": "module.bind[0].x.y", "mode": "managed", "type": "x", "name": "y", "values": {}}]}]}},
"resource_changes": [
  {"address": "aws_iam_role.app", "change": {"after_unknown": {"arn": true, "managed_policy_arns": true}}},
  {"address": "module.bind[0].x.y", "change": {"after_unknown": {"role": true, "mixed": true}}}],
"configuration": {"root_module": {
  "resources": [{"address": "aws_iam_role.app", "expressions": {}}],
  "module_calls": {"bind": {
    "expressions": {"arn": {"references": ["aws_iam_role.app.arn", "aws_iam_role.app"]}},
    "module": {"resources": [{"address": "x.y", "expressions": {
      "role": {"references": ["var.arn"]}, "mixed": {"references": ["var.arn", "var.other"]}}}]}}}}}}`

func TestHidesSensitiveValuesAndDropsComputedOnes(t *testing.T) {
	read, err := plan.Read([]byte(text), "plan.json")
	if err != nil {
		t.Fatal(err)
	}
	role := read.Resources[0]
	values, _ := json.Marshal(role.Values)
	if got, want := partial.Replace(string(values), "?"), `{"tags":{"team":"a","token":"?"}}`; got != want || role.Line != 4 {
		t.Errorf("values = %s at line %d, want %s at line 4", got, role.Line, want)
	}
}

func TestTracesAnUnknownThroughAModuleCall(t *testing.T) {
	read, err := plan.Read([]byte(text), "plan.json")
	if err != nil {
		t.Fatal(err)
	}
	for argument, want := range map[string]partial.Origin{"role": {Address: "aws_iam_role.app", Attribute: "arn"}, "mixed": {}} {
		value := manifest.Text(read.Resources[1].Values, argument)
		if got, _ := read.Symbols.Origin(value); got != want || !partial.IsSymbol(value) {
			t.Errorf("%s = %q from %v, want a symbol from %v", argument, value, got, want)
		}
	}
}

func TestAStateIsNoPlan(t *testing.T) {
	if !plan.Is([]byte(text)) || plan.Is([]byte(`{"version": 4, "terraform_version": "1.11.5", "resources": []}`)) {
		t.Error("Is mistakes one for the other")
	}
}

func TestRefusesWhatItCannotTrust(t *testing.T) {
	for broken, want := range map[string]string{
		text[:200]:                  "plan.json: not a readable plan",
		`{"format_version": "2.0"}`: `plan format "2.0" is not supported`,
		`{"format_version": "1.2", "errored": true}`: "planning failed",
	} {
		if _, err := plan.Read([]byte(broken), "plan.json"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
