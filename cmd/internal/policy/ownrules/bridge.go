package ownrules

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"scopecheck/cmd/internal/policy/library"
)

const apiPackage = "scopecheck"

// A bridge is a rule of the library that runs one of the user's packages. So their findings are searched
// for, waived and reported like any other.
const bridgeFormat = `# METADATA
# title: %[1]q
# description: The deny, violation and warn rules of a package that was given with -p.
# custom:
#   fix: See the finding's message.
#   hosts: [driver, conftest]
package %[2]s

import data.scopecheck.host
import data.scopecheck.own

group := "own"

findings contains own.finding(level, result, subject.id) if {
	release := input
	some subject in own.%[3]s
	raised := _raised with input as subject.input with host.release as release with data.conftest.file as subject.file
	some [level, result] in raised
}

_exceptions := [names | some names in %[4]s.exception]
`

const raisedFormat = "\n_raised contains [own.level(%q, %q, _exceptions), result] if some result in %s.%s\n"

var (
	// conftestRule matches the names that conftest queries. The second group is the name in an exception.
	conftestRule = regexp.MustCompile(`^(deny|violation|warn)(?:_(\w+))?$`)
	notInAName   = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

func bridges(modules []module) ([]library.Module, error) {
	byPackage := map[string][]module{}
	for _, own := range modules {
		byPackage[own.Package] = append(byPackage[own.Package], own)
	}
	var made []library.Module
	names := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(byPackage)) {
		rules, err := conftestRules(byPackage[name])
		if err != nil {
			return nil, err
		}
		if len(rules) == 0 {
			continue
		}
		subjects := "each"
		if wantsCombined(name, byPackage, map[string]bool{}) {
			subjects = "combined"
		}
		joined := bridge(byPackage[name][0], rules, subjects)
		if other, taken := names[joined.Package]; taken {
			return nil, fmt.Errorf("%s: the packages %s and %s would get the same rule id", byPackage[name][0].Path, other, name)
		}
		names[joined.Package], made = name, append(made, joined)
	}
	return made, nil
}

func bridge(own module, rules []string, subjects string) library.Module {
	path := own.syntax.Package.Path.String()
	name := library.RulesPackage + ".own_" + strings.Trim(notInAName.ReplaceAllString(own.Package, "_"), "_")
	var source strings.Builder
	fmt.Fprintf(&source, bridgeFormat, "Your own rules in the package "+own.Package, name, subjects, path)
	for _, rule := range rules {
		parts, level := conftestRule.FindStringSubmatch(rule), "failure"
		if parts[1] == "warn" {
			level = "warning"
		}
		fmt.Fprintf(&source, raisedFormat, level, parts[2], path, rule)
	}
	joined := library.NewModule("the results of package "+own.Package, source.String())
	joined.Imports = append(joined.Imports, own.Package)
	return joined
}

// conftestRules gives the names of a package's rules that conftest would query.
func conftestRules(modules []module) ([]string, error) {
	names := map[string]bool{}
	for _, own := range modules {
		for _, rule := range own.syntax.Rules {
			name := rule.Head.Ref()[0].String()
			if !conftestRule.MatchString(name) || len(rule.Head.Args) > 0 {
				continue
			}
			if value := rule.Head.Value; value != nil && ast.IsScalar(value.Value) {
				return nil, fmt.Errorf("%s:%d: write this rule as `%s contains msg if`, or it reports nothing", own.Path, rule.Location.Row, name)
			}
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names)), nil
}

// wantsCombined says whether a package, or one that it uses, is written for conftest's --combine.
func wantsCombined(name string, byPackage map[string][]module, seen map[string]bool) bool {
	if name == apiPackage {
		return true
	}
	if seen[name] {
		return false
	}
	seen[name] = true
	return slices.ContainsFunc(byPackage[name], func(own module) bool {
		return readsContents(own.syntax) || slices.ContainsFunc(own.Imports, func(used string) bool { return wantsCombined(used, byPackage, seen) })
	})
}

// readsContents looks for input[i].contents or document.contents, but not for a field such as spec.contents.
func readsContents(syntax *ast.Module) bool {
	found := false
	ast.WalkRefs(syntax, func(ref ast.Ref) bool {
		firstField := slices.IndexFunc(ref, func(term *ast.Term) bool { _, isField := term.Value.(ast.String); return isField })
		isOfOneObject := firstField == 1 && ref.HasPrefix(ast.InputRootRef)
		found = found || firstField > 0 && !isOfOneObject && ref[firstField].Equal(ast.StringTerm("contents"))
		return found
	})
	return found
}
