package terraform

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/iam"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

const roleType = "aws_iam_role"

type role struct {
	place
	Name string `json:"name"`
	// ARN stands for the real one in what the stack installs.
	ARN   string `json:"arn"`
	Trust policy `json:"trust"`
	// Statements are those of all its policies. A statement that denies is left out when its policy may not exist.
	Statements []statement `json:"statements"`
	// Unread names the policies that may allow more.
	Unread []string `json:"unread"`
	// Boundary is its permissions boundary, where that is known in full.
	Boundary *policy `json:"boundary,omitempty"`
}

// attachments gives, for each resource that attaches managed policies, its arguments for the roles and the policies.
var attachments = [][3]string{
	{"aws_iam_role_policy_attachment", "role", "policy_arn"},
	{"aws_iam_policy_attachment", "roles", "policy_arn"},
	{"aws_iam_role_policy_attachments_exclusive", "role_name", "policy_arns"},
}

func (g gatherer) roles() []role {
	var found []role
	for _, each := range g.byType[roleType] {
		found = append(found, g.role(each))
	}
	// to applies a change to the roles that a value may name.
	to := func(value any, by config.Resource, change func(*role)) {
		target := g.findID(roleType, value)
		for i := range found {
			if found[i].ID == target {
				change(&found[i])
			} else if target == "" && g.couldBeAny(value) {
				found[i].Unread = append(found[i].Unread, by.Address)
			}
		}
	}
	for _, each := range g.byType["aws_iam_role_policy"] {
		to(each.Values["role"], each, func(r *role) { r.add(g.policy(each, "policy", manifest.Text(each.Values, "policy"))) })
	}
	for _, shape := range attachments {
		for _, each := range g.byType[shape[0]] {
			for _, name := range texts(each.Values[shape[1]]) {
				to(name, each, func(r *role) { g.attach(r, each, each.Values[shape[2]]) })
			}
		}
	}
	return found
}

func (g gatherer) role(of config.Resource) role {
	made := role{
		place: g.place(of), Name: manifest.Text(of.Values, "name"), ARN: standInARN(of), Statements: []statement{}, Unread: []string{},
		Trust: g.policy(of, "assume_role_policy", manifest.Text(of.Values, "assume_role_policy")),
	}
	for _, inline := range config.AsList(of.Values["inline_policy"]) {
		if isSymbol(inline) {
			made.Unread = append(made.Unread, "its inline_policy blocks")
		}
		made.add(g.policy(of, "inline_policy", manifest.Text(inline, "policy")))
	}
	g.attach(&made, of, of.Values["managed_policy_arns"])
	if boundary := g.managed(manifest.Text(of.Values, "permissions_boundary")); boundary.Complete {
		made.Boundary = &boundary
	}
	if g.handedOn(of) {
		made.Unread = append(made.Unread, "a module that was not read")
	}
	return made
}

var notInRoleName = regexp.MustCompile(`[^\w.-]`)

func standInARN(role config.Resource) string {
	return "arn:aws:iam::000000000000:role/" + notInRoleName.ReplaceAllString(role.Address, "-")
}

// withRoleARNs writes out the ARNs of the roles that resources refer to, so that a rendered account leads to its role.
func (g gatherer) withRoleARNs(resources []config.Resource) []config.Resource {
	arns := map[partial.Origin]string{}
	for _, each := range g.byType[roleType] {
		arns[partial.Origin{Address: each.Address, Attribute: "arn"}] = standInARN(each)
	}
	resources = slices.Clone(resources)
	for i, each := range resources {
		resources[i].Values = manifest.Table(deploy.Rewrite(each.Values, func(text string) any { return g.Symbols.Resolve(text, arns) }))
	}
	return resources
}

func (r *role) add(attached policy) {
	if !attached.Complete {
		r.Unread = append(r.Unread, attached.Address)
	}
	for _, each := range attached.Statements {
		if attached.Certain || each.Effect != "Deny" {
			r.Statements = append(r.Statements, each)
		}
	}
}

func (g gatherer) attach(to *role, by config.Resource, arns any) {
	for _, arn := range texts(arns) {
		attached := g.managed(arn)
		attached.Certain = attached.Certain && by.Certain
		if isSymbol(attached.Address) {
			attached.Address = by.Address
		}
		to.add(attached)
	}
}

// managed returns the policy that an ARN names: one of this configuration, or one of AWS's own.
func (g gatherer) managed(arn string) policy {
	if own, ok := g.find("aws_iam_policy", arn); ok {
		return g.policy(own, "policy", manifest.Text(own.Values, "policy"))
	}
	name := arn
	if lookedUp, ok := g.find("data.aws_iam_policy", arn); ok && manifest.Text(lookedUp.Values, "name") != "" {
		name = manifest.Text(lookedUp.Values, "name")
	} else if strings.Contains(arn, ":iam::aws:policy/") {
		name = path.Base(arn)
	}
	made := policy{place: place{Address: name, Certain: true}, Kind: identityPolicy}
	if actions := iam.ManagedPolicy(name); len(actions) > 0 {
		made.Complete = true
		made.Statements = []statement{g.statement(map[string]any{"Effect": "Allow", "Resource": "*"})}
		made.Statements[0].Actions = actions
	}
	return made
}
