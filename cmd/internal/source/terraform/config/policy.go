package config

import (
	"encoding/json"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

// PolicyDocumentType is the data source that builds an IAM policy from blocks.
const PolicyDocumentType = "data.aws_iam_policy_document"

// PolicyDocument returns the JSON that an aws_iam_policy_document gives. Whatever is unknown in the
// place of a statement stays there, as a string.
func PolicyDocument(values map[string]any) string {
	statements := []any{}
	for _, source := range AsList(values["source_policy_documents"]) {
		statements = append(statements, Statements(source)...)
	}
	for _, written := range AsList(values["statement"]) {
		statements = override(statements, statement(written))
	}
	for _, source := range AsList(values["override_policy_documents"]) {
		for _, later := range Statements(source) {
			statements = override(statements, later)
		}
	}
	text, _ := json.Marshal(map[string]any{"Version": "2012-10-17", "Statement": statements}) // plain JSON values
	return strings.ReplaceAll(string(text), `\u0026{`, "${")
}

// Statements returns the statements of a policy's text. Text that is no policy is its own one statement.
func Statements(policy any) []any {
	text, _ := policy.(string)
	if policy == nil || text == "" {
		return nil
	}
	var parsed map[string]any
	if json.Unmarshal([]byte(text), &parsed) != nil {
		return []any{text}
	}
	return AsList(parsed["Statement"])
}

// AsList returns a list as it is, null as none, and any other value as a list of one.
func AsList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

func override(statements []any, later any) []any {
	sid := manifest.Text(later, "Sid")
	at := slices.IndexFunc(statements, func(earlier any) bool { return sid != "" && manifest.Text(earlier, "Sid") == sid })
	if at < 0 {
		return append(statements, later)
	}
	statements[at] = later
	return statements
}

var statementKeys = map[string]string{
	"sid": "Sid", "effect": "Effect", "actions": "Action", "not_actions": "NotAction",
	"resources": "Resource", "not_resources": "NotResource",
}

func statement(written any) any {
	arguments, ok := written.(map[string]any)
	if !ok {
		return written
	}
	made := map[string]any{"Effect": "Allow"}
	for argument, key := range statementKeys {
		if value := arguments[argument]; len(AsList(value)) > 0 && value != "" {
			made[key] = value
		}
	}
	for argument, key := range map[string]string{"principals": "Principal", "not_principals": "NotPrincipal"} {
		if blocks := AsList(arguments[argument]); len(blocks) > 0 {
			made[key] = principals(blocks)
		}
	}
	if blocks := AsList(arguments["condition"]); len(blocks) > 0 {
		made["Condition"] = conditions(blocks)
	}
	return made
}

func principals(blocks []any) any {
	byType := map[string]any{}
	for _, each := range blocks {
		if _, known := each.(map[string]any); !known {
			return each
		}
		kind := manifest.Text(each, "type")
		if kind == "*" {
			return kind
		}
		byType[kind] = slices.Concat(AsList(byType[kind]), AsList(manifest.Field(each, "identifiers")))
	}
	return byType
}

func conditions(blocks []any) any {
	byTest := map[string]map[string]any{}
	for _, each := range blocks {
		if _, known := each.(map[string]any); !known {
			return each
		}
		test, key := manifest.Text(each, "test"), manifest.Text(each, "variable")
		if byTest[test] == nil {
			byTest[test] = map[string]any{}
		}
		byTest[test][key] = slices.Concat(AsList(byTest[test][key]), AsList(manifest.Field(each, "values")))
	}
	return byTest
}
