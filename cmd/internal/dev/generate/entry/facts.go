package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// release is what `derive -o program` shows of one version.
type release struct {
	version string
	// files holds, for each fact, the file that shows it.
	files map[fact]string
	// unresolved are the comments on calls whose requests are not known.
	unresolved []string
}

// fact is one verb on one resource, spelt in Rego so that equal facts of two releases compare equal.
type fact struct {
	setting
	verb, resource string
}

// setting is all that a fact says beside its verb and resource.
type setting struct {
	// condition has a line for each expression, and an empty line between alternatives.
	condition string
	// fields are the row's other keys, each followed by a comma.
	fields string
}

var firstFile = regexp.MustCompile(`, at (\S+?):\d`)

func parseRelease(version, entry string) (release, error) {
	parsed := release{version: version, files: map[fact]string{}}
	module, err := ast.ParseModule(version, entry)
	if err != nil {
		return parsed, err
	}
	for _, comment := range module.Comments {
		parsed.unresolved = append(parsed.unresolved, string(comment.Text))
	}
	for _, rule := range module.Rules {
		last := len(rule.Body) - 1
		rows, isTable := rule.Body[last].Terms.(*ast.SomeDecl)
		if !isTable {
			continue
		}
		// The one symbol is the call that "row in [...]" stands for.
		call := rows.Symbols[0].Value.(ast.Call)
		condition := conditionOf(rule.Body[:last], module)
		call[len(call)-1].Value.(*ast.Array).Foreach(func(row *ast.Term) { parsed.add(condition, row.Value.(ast.Object)) })
	}
	all := slices.Collect(maps.Keys(parsed.files))
	maps.DeleteFunc(parsed.files, func(f fact, _ string) bool {
		return slices.ContainsFunc(all, func(other fact) bool { return other.covers(f) && !f.covers(other) })
	})
	return parsed, nil
}

// covers reports whether a fact asks all that another does, whenever that one does.
func (f fact) covers(other fact) bool {
	required := strings.Replace(other.fields, `"optional": true, `, "", 1)
	if f.verb != other.verb || f.resource != other.resource || f.fields != other.fields && f.fields != required {
		return false
	}
	for way := range strings.SplitSeq(other.condition, "\n\n") {
		isImplied := func(own string) bool {
			return !slices.ContainsFunc(strings.Split(own, "\n"), func(line string) bool { return !strings.Contains(way+"\n", line+"\n") })
		}
		if !slices.ContainsFunc(strings.Split(f.condition, "\n\n"), isImplied) {
			return false
		}
	}
	return true
}

// conditionOf spells a body. One with several alternatives only names the rule that has them.
func conditionOf(body ast.Body, module *ast.Module) string {
	var ways []string
	for _, rule := range module.Rules {
		if body.String() == rule.Head.Ref().String() {
			ways = append(ways, conditionOf(rule.Body, module))
		}
	}
	if len(ways) > 0 {
		return strings.Join(slices.Sorted(slices.Values(ways)), "\n")
	}
	var lines []string
	for _, expression := range body {
		lines = append(lines, fmt.Sprintf("\t%s\n", expression.Location.Text))
	}
	return strings.Join(slices.Sorted(slices.Values(lines)), "")
}

func (r release) add(condition string, row ast.Object) {
	shared, file := setting{condition: condition}, ""
	verbs, resources := []string{""}, []string{""}
	row.Foreach(func(key, value *ast.Term) {
		switch key.Value {
		case ast.String("verbs"):
			_ = ast.As(value.Value, &verbs)
		case ast.String("on"):
			_ = ast.As(value.Value, &resources)
		case ast.String("why"):
			if found := firstFile.FindStringSubmatch(value.String()); found != nil {
				file = found[1]
			}
		default:
			shared.fields += fmt.Sprintf("%s: %s, ", key, value.Location.Text)
		}
	})
	for _, resource := range resources {
		for _, verb := range verbs {
			r.files[fact{shared, verb, resource}] = file
		}
	}
}
