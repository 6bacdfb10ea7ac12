package requests

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/script"
)

// Release is a Helm release whose objects are known.
type Release struct {
	Name, Namespace string
	Objects         []manifest.Object
	Lookups         []release.Lookup
}

// operation is what Helm does to a release, as its hooks name it.
type operation string

const (
	installing   operation = "install"
	upgrading    operation = "upgrade"
	uninstalling operation = "delete"
)

// Installer gives what an account needs in order to install a chart's release with helm --wait, or to apply other objects.
// Its namespaces are all explicit. It holds every permission that the release grants, since the
// alternative, escalate, is as good as cluster-admin.
func Installer(rel *release.Release) []Need {
	whole := Release{Name: rel.Name, Namespace: rel.Namespace, Objects: rel.Objects, Lookups: rel.Lookups}
	p := plan{Release: whole, input: NewInput(rel), op: installing, hooks: true}
	if rel.Name == "" {
		p.plain, p.appliesAsHelm3 = true, true
		return p.needs()
	}
	// Helm 4 asks for all that Helm 3 does.
	p.helmMajor, p.waits = cmp.Or(rel.HelmMajor, 4), true
	return append(records{target{namespace: rel.Namespace}.builtIn("secrets")}.upgrade(), p.needs()...)
}

// plan is one operation on a release.
type plan struct {
	Release

	input        *Input
	op           operation
	waits, hooks bool
	// helmMajor is 0 where either Helm may run.
	helmMajor int
	// These are Helm 4's --wait=legacy and --server-side=false.
	waitsAsHelm3, appliesAsHelm3 bool
	// plain says that Helm is not the installer, so that hooks and CRDs are objects like any other.
	plain bool
}

func (p plan) needs() []Need {
	var ordinary, hooks []target
	var granted []Need
	for _, object := range p.Objects {
		t, known := p.target(object)
		events := strings.ToLower(manifest.Text(object.Body, "metadata", "annotations", "helm.sh/hook"))
		switch {
		case !known:
			continue
		case isFromCRDFolder(object) && p.op != installing:
			continue
		case events == "" || p.plain:
			ordinary = addTarget(ordinary, t)
		case p.hooks && strings.Contains(events, "-"+string(p.op)):
			hooks = addTarget(hooks, t)
		default:
			continue
		}
		if p.op != uninstalling || events != "" {
			granted = append(granted, p.grants(object, t)...)
		}
	}
	needs := p.lookups()
	for _, t := range ordinary {
		needs = append(needs, p.objectNeeds(t)...)
	}
	for _, t := range hooks {
		needs = append(needs, p.hookNeeds(t)...)
	}
	return append(needs, granted...)
}

func (p plan) target(object manifest.Object) (target, bool) {
	kind, known := p.input.kindOf(object)
	t := target{kind: kind, names: []string{cmp.Or(object.Name(), script.Unknown)}}
	if kind.Namespaced {
		t.namespace = object.Namespace(p.Namespace)
	}
	return t, known
}

func isFromCRDFolder(object manifest.Object) bool {
	file := "/" + filepath.ToSlash(object.File)
	return object.Kind() == "CustomResourceDefinition" && strings.Contains(file, "/crds/") && !strings.Contains(file, "/templates/")
}

// addTarget keeps one target for each kind and namespace.
func addTarget(targets []target, t target) []target {
	i := slices.IndexFunc(targets, func(other target) bool {
		return other.kind.Resource == t.kind.Resource && other.kind.Group == t.kind.Group && other.namespace == t.namespace
	})
	if i < 0 {
		return append(targets, t)
	}
	targets[i].names = append(targets[i].names, t.names...)
	return targets
}

func (p plan) objectNeeds(t target) []Need {
	const applies, deletes = "applies the objects of its release", "deletes the objects of its release"
	var needs []Need
	switch p.op {
	case installing:
		needs = append([]Need{t.need("get").because(applies)}, p.creates(t, applies)...)
	case uninstalling:
		// Helm 4 leaves behind what it cannot see to be its own, and still succeeds.
		needs = append([]Need{t.need("delete").because(deletes)}, p.underHelm4(t.need("get").optional().because(deletes))...)
	default:
		// What the next version adds or drops is unknown, so create and delete cannot be asked for.
		needs = []Need{t.need("get", "patch").because(applies), t.collection().need("create").harmless(), t.each().need("delete").harmless()}
	}
	if p.waits {
		needs = append(needs, p.waitNeeds(t)...)
	}
	return needs
}

func (p plan) waitNeeds(t target) []Need {
	const awaits = "waits for the objects of its release"
	needs := p.watches(t, awaits)
	if p.op == uninstalling {
		return append(needs, t.need("get").because(awaits))
	}
	pods := t.builtIn("pods").need("list").because(awaits)
	switch {
	case t.kind.Group != "apps":
	case t.kind.Kind == "Deployment":
		needs = append(needs, t.builtIn("replicasets").need("list").because("waits for the Deployments of its release"))
	case t.kind.Kind == "ReplicaSet":
		needs = append(needs, pods)
	case t.kind.Kind == "StatefulSet" && !p.waitsAsHelm3:
		needs = append(needs, p.underHelm4(pods)...)
	}
	return needs
}

func (p plan) hookNeeds(t target) []Need {
	const replaces, awaits = "replaces the hooks of its release", "waits for the hooks of its release"
	needs := slices.Concat([]Need{t.need("get", "delete").because(replaces)}, p.creates(t, replaces), p.watches(t, awaits))
	if t.kind.Kind == "Job" || t.kind.Kind == "Pod" {
		needs = append(needs, t.need("list").because(awaits), t.need("watch").optional().because(awaits))
	}
	return needs
}

// creates also asks for patch, since Helm 4 applies server-side.
func (p plan) creates(t target, clause string) []Need {
	needs := []Need{t.collection().need("create").because(clause)}
	if p.appliesAsHelm3 {
		return needs
	}
	return append(needs, p.underHelm4(t.need("patch").because(clause))...)
}

// watches gives the requests of Helm 4's wait, which follows whole collections, whatever the kind.
func (p plan) watches(t target, clause string) []Need {
	if p.waitsAsHelm3 {
		return nil
	}
	return p.underHelm4(t.collection().need("list", "watch").because(clause))
}

// underHelm4 gives a need that only Helm 4 has. It is optional where the Helm is not known.
func (p plan) underHelm4(found Need) []Need {
	if p.helmMajor == 3 {
		return nil
	}
	found.Reason += " under Helm 4"
	found.Optional = found.Optional || p.helmMajor == 0
	return []Need{found}
}

func (p plan) lookups() []Need {
	if p.op != installing && p.op != upgrading {
		return nil
	}
	var needs []Need
	for _, lookup := range p.Lookups {
		kind, known := p.input.kindOf(manifest.Object{Body: map[string]any{"apiVersion": lookup.APIVersion, "kind": lookup.Kind}})
		t, verb := target{kind: kind, namespace: cmp.Or(lookup.Namespace, allNamespaces)}, "list"
		if lookup.Name != "" {
			t, verb = t.named(lookup.Name), "get"
		}
		if known {
			needs = append(needs, t.need(verb).because("renders a template that looks it up"))
		}
	}
	return needs
}

// grants gives what the API server asks of an account that writes a role or a binding:
// that it holds what it grants, unless it may escalate or bind.
func (p plan) grants(object manifest.Object, t target) []Need {
	if object.Group() != rbacGroup {
		return nil
	}
	if isRole(object) {
		escalate := t.need("escalate").because("writes the " + object.Kind() + " " + object.Name())
		if manifest.Field(object.Body, "aggregationRule") != nil {
			if p.op == installing { // A POST carries no name.
				escalate.ResourceNames = nil
			}
			return []Need{escalate}
		}
		return p.holds(object, t.namespace, escalate)
	}
	kind, name := manifest.Text(object.Body, "roleRef", "kind"), manifest.Text(object.Body, "roleRef", "name")
	roles, known := kinds.ByKind(rbacGroup, kind)
	if !known {
		return nil
	}
	roles.Namespaced = t.kind.Namespaced // The check is made where the binding lives.
	bind := target{kind: roles, namespace: t.namespace, names: []string{name}}.need("bind").because("binds the " + kind + " " + name)
	i := slices.IndexFunc(p.Objects, func(role manifest.Object) bool {
		return role.Kind() == kind && role.Name() == name && (kind == "ClusterRole" || role.Namespace(p.Namespace) == t.namespace)
	})
	switch {
	case i >= 0 && manifest.Field(p.Objects[i].Body, "aggregationRule") == nil:
		return p.holds(p.Objects[i], t.namespace, bind)
	case p.op == installing:
		return []Need{bind}
	default: // The account may hold all of a role that the input does not show.
		return []Need{bind.harmless()}
	}
}

// holds gives the rules of a role as needs, in a namespace or else cluster-wide.
func (p plan) holds(role manifest.Object, namespace string, exemption Need) []Need {
	var needs []Need
	for _, rule := range manifest.List(role.Body, "rules") {
		held := target{kind: kinds.Kind{Namespaced: namespace != ""}, namespace: namespace, names: texts(rule, "resourceNames")}.need(texts(rule, "verbs")...)
		held.APIGroups, held.Resources, held.NonResourceURLs = texts(rule, "apiGroups"), texts(rule, "resources"), texts(rule, "nonResourceURLs")
		if namespace != "" && p.op != installing {
			// A need for these is always asked cluster-wide, which is more than the API server asks here.
			held.Resources, held.NonResourceURLs = slices.DeleteFunc(held.Resources, p.isClusterScoped), nil
		}
		if len(held.Verbs) > 0 && len(held.Resources)+len(held.NonResourceURLs) > 0 {
			held.UnlessAllowed = &exemption.Need
			needs = append(needs, held.because("may only grant what it holds, and "+role.Kind()+" "+role.Name()+" grants this"))
		}
	}
	return needs
}

func (p plan) isClusterScoped(resource string) bool {
	parent, _, _ := strings.Cut(resource, "/")
	kind, known := p.input.lookup(parent)
	return known && !kind.Namespaced
}
