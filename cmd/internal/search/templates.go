package search

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"

	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/chart/interp"
)

// nature says how much a template can bear on access.
type nature int

const (
	otherTemplate nature = iota
	// podTemplate writes a workload, or configuration that one mounts.
	podTemplate
	// accessTemplate writes roles, bindings or accounts.
	accessTemplate
)

var (
	accessText = regexp.MustCompile(`(?m)(^|[{,])\s*(kind:\s*["']?((Cluster)?Role(Binding)?|ServiceAccount|SecurityContextConstraints)\b|roleRef:)`)
	podText    = regexp.MustCompile(`(?m)(^|[{,])\s*(containers|serviceAccountName):`)
	crdText    = regexp.MustCompile(`openAPIV3Schema:`)
)

// natureOf goes by what a template wrote, and by what its text says that it could write.
func (s *search) natureOf(output *chart.Output, rendered *shape) nature {
	if slices.ContainsFunc(output.Objects, isAccessObject) {
		return accessTemplate
	}
	name := output.Template.Name()
	byText, known := s.natures.Load(name)
	if !known {
		byText, _ = s.natures.LoadOrStore(name, natureOfText(output.Template.Outline().Text))
	}
	if byText == otherTemplate && rendered != nil && rendered.hasTemplate(name) {
		return podTemplate
	}
	return byText.(nature)
}

func natureOfText(texts [][]byte) nature {
	has := func(pattern *regexp.Regexp, hints ...string) bool {
		return slices.ContainsFunc(texts, func(text []byte) bool {
			// A search for plain text is far faster than the pattern, and most texts fail it.
			return slices.ContainsFunc(hints, func(hint string) bool { return bytes.Contains(text, []byte(hint)) }) && pattern.Match(text)
		})
	}
	switch {
	case has(crdText, "openAPIV3Schema"):
		return otherTemplate
	case has(accessText, "Role", "ServiceAccount", "SecurityContextConstraints", "roleRef"):
		return accessTemplate
	case has(podText, "containers:", "serviceAccountName:"):
		return podTemplate
	default:
		return otherTemplate
	}
}

// coverage follows the branches of the templates of roles, bindings and accounts.
type coverage struct {
	templates map[string]bool
	branches  map[interp.Arm]interp.Position
	taken     map[interp.Arm]bool
}

func newCoverage() coverage {
	return coverage{map[string]bool{}, map[interp.Arm]interp.Position{}, map[interp.Arm]bool{}}
}

func (c *coverage) add(output *chart.Output) {
	if name := output.Template.Name(); !c.templates[name] {
		c.templates[name] = true
		for _, branch := range output.Template.Outline().Branches {
			if !cosmeticKey.MatchString(branch.Condition) {
				c.branches[branch.Arm] = branch.Position
			}
		}
	}
	for _, arm := range output.Trace.Arms {
		c.taken[arm] = true
	}
}

// addRefusal counts the branch in which a chart refused its values, since nothing there is left to check.
func (c *coverage) addRefusal(refused *view) {
	if _, isRefusal := errors.AsType[*chart.RefusalError](refused.err); isRefusal && len(refused.Outputs) > 0 {
		if arms := refused.Outputs[len(refused.Outputs)-1].Trace.Arms; len(arms) > 0 {
			c.taken[arms[len(arms)-1]] = true
		}
	}
}

func (c *coverage) count() (reached int, unreached []string) {
	missed := maps.Clone(c.branches)
	maps.DeleteFunc(missed, func(arm interp.Arm, _ interp.Position) bool { return c.taken[arm] })
	unreached = []string{}
	for _, position := range slices.SortedFunc(maps.Values(missed), func(a, b interp.Position) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	}) {
		unreached = append(unreached, position.String())
	}
	return len(c.branches) - len(missed), unreached
}
