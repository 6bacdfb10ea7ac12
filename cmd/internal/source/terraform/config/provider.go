package config

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// alias follows a resource's provider through the module calls above it.
func (r *replica) alias() string {
	provider, _, _ := strings.Cut(r.block.kind, "_")
	if chosen, isChosen := r.block.body.Attributes["provider"]; isChosen {
		provider = cmp.Or(providerIn(chosen.Expr), provider)
	}
	for call := r.owner.call; call != nil; call = call.owner.call {
		provider = call.block.passedAs(provider)
	}
	_, alias, _ := strings.Cut(provider, ".")
	return alias
}

// passedAs gives the provider that a module call hands in under some name.
func (b *block) passedAs(name string) string {
	if passed, isPassed := b.body.Attributes["providers"]; isPassed {
		pairs, _ := hcl.ExprMap(passed.Expr)
		for _, pair := range pairs {
			if providerIn(pair.Key) == name {
				return cmp.Or(providerIn(pair.Value), name)
			}
		}
	}
	return name
}

func providerIn(expression hcl.Expression) string {
	steps, problems := hcl.AbsTraversalForExpr(expression)
	if problems.HasErrors() {
		return ""
	}
	if alias, hasAlias := steps[len(steps)-1].(hcl.TraverseAttr); hasAlias {
		return steps.RootName() + "." + alias.Name
	}
	return steps.RootName()
}
