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

// Installer gives what an account needs in order to install a chart's release with Helm, or to apply other objects.
// Its namespaces are all explicit. It holds every permission that the release grants, since the
// alternative, escalate, is as good as cluster-admin.
func Installer(rel *release.Release) []Need {
	whole := Release{Name: rel.Name, Namespace: rel.Namespace, Objects: rel.Objects, Lookups: rel.Lookups}
	needs := plan{Release: whole, input: NewInput(rel), op: installing, hooks: true, plain: rel.Name == ""}.needs()
	if rel.Name == "" {
		return needs
	}
	return append(records{target{namespace: rel.Namespace}.builtIn("secrets")}.upgrade(), needs...)
}

// plan is one operation on a release.
type plan struct {
	Release

	input        *Input
	op           operation
	waits, hooks bool
	// plain says that Helm is not the installer, so that hooks and CRDs are objects like any other.
	plain bool
}

func (p plan) needs() []Need {
	var ordinary, hooks []target
	var granted []Need
	for _, object := range p.Objects {
		t, known := p.target(object)
		events := manifest.Text(object.Body, "metadata", "annotations", "helm.sh/hook")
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
		needs = append(needs, hookNeeds(t)...)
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
	const applies = "applies the objects of its release"
	var needs []Need
	switch p.op {
	case installing:
		needs = []Need{t.need("get").because(applies), t.collection().need("create").because(applies)}
	case uninstalling:
		return []Need{t.need("delete").because("deletes the objects of its release")}
	default:
		// What the next version adds or drops is unknown, so create and delete cannot be asked for.
		needs = []Need{t.need("get", "patch").because(applies), t.collection().need("create").harmless(), t.each().need("delete").harmless()}
	}
	if p.waits && t.kind.Kind == "Deployment" {
		needs = append(needs, t.builtIn("replicasets").need("list").because("waits for the Deployments of its release"))
	}
	return needs
}

func hookNeeds(t target) []Need {
	const replaces = "replaces the hooks of its release"
	needs := []Need{t.need("get", "delete").because(replaces), t.collection().need("create").because(replaces)}
	if t.kind.Kind == "Job" || t.kind.Kind == "Pod" {
		const awaits = "waits for the hooks of its release"
		needs = append(needs, t.need("list").because(awaits), t.need("watch").optional().because(awaits))
	}
	return needs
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
