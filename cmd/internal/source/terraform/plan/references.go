package plan

import (
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

// moduleSyntax is what a plan keeps of a module's source: for each expression, the references in it.
type moduleSyntax struct {
	Resources []struct {
		Address     string
		Provider    string `json:"provider_config_key"`
		Expressions map[string]any
	}
	Outputs map[string]struct{ Expression any }
	Calls   map[string]struct {
		Expressions map[string]any
		Module      moduleSyntax
	} `json:"module_calls"`
}

const instanceKey = `(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?`

var (
	callStep          = regexp.MustCompile(`module\.([\w-]+)` + instanceKey)
	outputReference   = regexp.MustCompile(`^(module\.[\w-]+` + instanceKey + `)\.([\w-]+)$`)
	resourceReference = regexp.MustCompile(`^((?:data\.)?[\w-]+\.[\w-]+` + instanceKey + `)\.([\w-]+)$`)
)

// maxHops bounds a chain of variables and outputs, which in a damaged plan could be a cycle.
const maxHops = 32

func (m moduleSyntax) at(module string) moduleSyntax {
	for _, step := range callStep.FindAllStringSubmatch(module, -1) {
		m = m.Calls[step[1]].Module
	}
	return m
}

func (m moduleSyntax) expressions(of resource) (map[string]any, bool) {
	for _, written := range m.at(of.module).Resources {
		if written.Address == of.kind()+"."+of.Name {
			return written.Expressions, true
		}
	}
	return nil, false
}

// alias reads a provider's key, such as helm.eu or module.a:helm.
func (m moduleSyntax) alias(of resource) string {
	for _, written := range m.at(of.module).Resources {
		if written.Address == of.kind()+"."+of.Name {
			_, alias, _ := strings.Cut(written.Provider[strings.LastIndex(written.Provider, ":")+1:], ".")
			return alias
		}
	}
	return ""
}

// referent returns the symbol for an unknown value: that of the one attribute which its expression
// refers to, if there is one.
func (r *reader) referent(module string, expression any) any {
	for range maxHops {
		reference := soleReference(expression)
		if name, ok := strings.CutPrefix(reference, "var."); ok && callStep.MatchString(module) {
			steps := callStep.FindAllStringSubmatchIndex(module, -1)
			last := steps[len(steps)-1]
			call := module[last[2]:last[3]]
			module = strings.TrimSuffix(module[:last[0]], ".")
			expression = r.syntax.at(module).Calls[call].Expressions[name]
		} else if match := outputReference.FindStringSubmatch(reference); match != nil {
			module = join(module, match[1])
			expression = r.syntax.at(module).Outputs[match[2]].Expression
		} else if match := resourceReference.FindStringSubmatch(reference); match != nil {
			return r.attribute(join(module, match[1]), match[2])
		} else {
			break
		}
	}
	return partial.Plain(r.symbols.Unknown())
}

func (r *reader) attribute(address, name string) any {
	target, planned := r.byAddress[address]
	switch {
	case !planned:
		return partial.Plain(r.symbols.Unknown())
	case target.kind() == config.PolicyDocumentType && strings.HasSuffix(name, "json"):
		return config.PolicyDocument(r.values(target))
	default:
		return partial.Plain(r.symbols.Attribute(partial.Origin{Address: address, Attribute: name}))
	}
}

// soleReference returns the reference of an expression that has just one. A plan lists each
// reference together with its own prefixes.
func soleReference(expression any) string {
	references := manifest.List(expression, "references")
	if len(references) == 0 {
		return ""
	}
	longest := manifest.Text(references[0])
	if slices.ContainsFunc(references, func(other any) bool { return !strings.HasPrefix(longest, manifest.Text(other)) }) {
		return ""
	}
	return longest
}
