package requests

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

const rbacGroup = "rbac.authorization.k8s.io"

// Input answers from a release what kubectl would ask the server. A nil Input knows only the built-in kinds.
type Input struct {
	release *release.Release
	// defined holds the kinds of the CRDs; mentioned, the resources that the release's roles name.
	defined, mentioned func() []kinds.Kind
	// CustomKinds describes both. Two inputs with the same description resolve every kind alike.
	CustomKinds func() string
}

// NewInput indexes a release when a script first needs it.
func NewInput(rel *release.Release) *Input {
	in := &Input{
		release:   rel,
		defined:   sync.OnceValue(func() []kinds.Kind { return definedKinds(slices.Concat(rel.Objects, rel.Cluster)) }),
		mentioned: sync.OnceValue(func() []kinds.Kind { return mentionedKinds(rel.Objects) }),
	}
	in.CustomKinds = sync.OnceValue(func() string {
		var text strings.Builder
		for _, kind := range slices.Concat(in.defined(), in.mentioned()) {
			words := slices.Concat([]string{kind.Group, kind.Resource, kind.Singular, kind.Kind, strconv.FormatBool(kind.Namespaced)}, kind.ShortNames, kind.Categories)
			text.WriteString(strings.Join(words, " ") + "\n")
		}
		return text.String()
	})
	return in
}

func definedKinds(objects []manifest.Object) []kinds.Kind {
	var defined []kinds.Kind
	for _, object := range objects {
		if object.Kind() != "CustomResourceDefinition" {
			continue
		}
		names := manifest.Table(object.Body, "spec", "names")
		defined = append(defined, kinds.Kind{
			Group: manifest.Text(object.Body, "spec", "group"), Kind: manifest.Text(names, "kind"),
			Resource: manifest.Text(names, "plural"), Singular: manifest.Text(names, "singular"),
			ShortNames: texts(names, "shortNames"), Categories: texts(names, "categories"),
			Namespaced: manifest.Text(object.Body, "spec", "scope") != "Cluster",
		})
	}
	return defined
}

// mentionedKinds takes each resource to be namespaced, which a grant of either scope can meet.
func mentionedKinds(objects []manifest.Object) []kinds.Kind {
	var mentioned []kinds.Kind
	for _, object := range objects {
		if !isRole(object) {
			continue
		}
		for _, rule := range manifest.List(object.Body, "rules") {
			for _, group := range texts(rule, "apiGroups") {
				for _, resource := range texts(rule, "resources") {
					if strings.Contains(group, ".") && !strings.Contains(resource, "/") {
						mentioned = append(mentioned, kinds.Kind{Group: group, Resource: resource, Namespaced: true})
					}
				}
			}
		}
	}
	return mentioned
}

func isRole(object manifest.Object) bool {
	return object.Group() == rbacGroup && (object.Kind() == "Role" || object.Kind() == "ClusterRole")
}

func texts(value any, path ...string) []string {
	var all []string
	for _, item := range manifest.List(value, path...) {
		all = append(all, manifest.Text(item))
	}
	return all
}

// openShift holds the kinds that oc scripts name by custom, since no CRD defines most of them.
var openShift = []kinds.Kind{
	{Group: "route.openshift.io", Resource: "routes", Kind: "Route", Namespaced: true},
	{Group: "apps.openshift.io", Resource: "deploymentconfigs", Kind: "DeploymentConfig", ShortNames: []string{"dc"}, Namespaced: true},
	{Group: "build.openshift.io", Resource: "buildconfigs", Kind: "BuildConfig", ShortNames: []string{"bc"}, Namespaced: true},
	{Group: "image.openshift.io", Resource: "imagestreams", Kind: "ImageStream", ShortNames: []string{"is"}, Namespaced: true},
	{Group: "security.openshift.io", Resource: "securitycontextconstraints", Kind: "SecurityContextConstraints", ShortNames: []string{"scc"}},
	{Group: "config.openshift.io", Resource: "clusterversions", Kind: "ClusterVersion"},
	{Group: "config.openshift.io", Resource: "clusteroperators", Kind: "ClusterOperator", ShortNames: []string{"co"}},
	{Group: "operators.coreos.com", Resource: "clusterserviceversions", Kind: "ClusterServiceVersion", ShortNames: []string{"csv"}, Namespaced: true},
	{Group: "operators.coreos.com", Resource: "installplans", Kind: "InstallPlan", ShortNames: []string{"ip"}, Namespaced: true},
}

var (
	versionPrefix = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?\.`)
	resourceName  = regexp.MustCompile(`^[a-z][a-z0-9-]*(\.[a-z0-9-]+)*$`)
)

// lookup resolves a kind as kubectl spells it.
func (in *Input) lookup(spelling string) (kinds.Kind, bool) {
	if kind, found := kinds.Lookup(spelling); found {
		return kind, true
	}
	spelling = strings.ToLower(spelling)
	if !resourceName.MatchString(spelling) {
		return kinds.Kind{}, false
	}
	name, group, _ := strings.Cut(spelling, ".")
	return in.custom(name, versionPrefix.ReplaceAllString(group, ""))
}

// kindOf resolves the kind of a manifest.
func (in *Input) kindOf(object manifest.Object) (kinds.Kind, bool) {
	if kind, found := kinds.ByKind(object.Group(), object.Kind()); found {
		return kind, true
	}
	if name := strings.ToLower(object.Kind()); resourceName.MatchString(name + "." + object.Group()) {
		kind, found := in.custom(name, object.Group())
		if found && kind.Kind == "" && strings.HasSuffix(name, "s") && kind.Resource == name && !in.mentions(kind) {
			kind.Resource = plural(name)
		}
		kind.Kind = object.Kind()
		return kind, found
	}
	return kinds.Kind{}, false
}

func (in *Input) mentions(kind kinds.Kind) bool {
	return in != nil && slices.ContainsFunc(in.mentioned(), func(other kinds.Kind) bool {
		return other.Group == kind.Group && other.Resource == kind.Resource
	})
}

// custom resolves a custom kind from the CRDs, or else from the roles. Failing that, a name with a group is
// taken in its usual plural: no role of the input grants it under any spelling.
func (in *Input) custom(name, group string) (kinds.Kind, bool) {
	sources := [][]kinds.Kind{openShift}
	if in != nil {
		sources = [][]kinds.Kind{in.defined(), openShift, in.mentioned()}
	}
	for _, source := range sources {
		matches := slices.DeleteFunc(slices.Clone(source), func(kind kinds.Kind) bool {
			return !strings.HasPrefix(kind.Group, group) || !isCalled(kind, name)
		})
		if len(matches) > 0 {
			return matches[0], !slices.ContainsFunc(matches, func(kind kinds.Kind) bool { return kind.Group != matches[0].Group })
		}
	}
	if !strings.HasSuffix(name, "s") || strings.HasSuffix(name, "ss") {
		name = plural(name)
	}
	return kinds.Kind{Group: group, Resource: name, Namespaced: true}, strings.Contains(group, ".")
}

func isCalled(kind kinds.Kind, name string) bool {
	return slices.Contains([]string{name, name + "s", plural(name)}, kind.Resource) ||
		name == kind.Singular || strings.EqualFold(name, kind.Kind) || slices.Contains(kind.ShortNames, name)
}

var (
	endsInSibilant   = regexp.MustCompile(`(s|x|ch|sh)$`)
	endsInConsonantY = regexp.MustCompile(`[^aeiou]y$`)
)

func plural(name string) string {
	switch {
	case endsInSibilant.MatchString(name):
		return name + "es"
	case endsInConsonantY.MatchString(name):
		return strings.TrimSuffix(name, "y") + "ies"
	default:
		return name + "s"
	}
}

// category gives the kinds behind a name such as "all".
func (in *Input) category(name string) []kinds.Kind {
	all := slices.Clone(kinds.All())
	if in != nil {
		all = append(all, in.defined()...)
	}
	return slices.DeleteFunc(all, func(kind kinds.Kind) bool { return kind.Unserved || !slices.Contains(kind.Categories, name) })
}

// holds reports whether the input has an object, so that a script will find it there.
func (in *Input) holds(kind kinds.Kind, namespace, name string) bool {
	_, found := in.find(kind, namespace, name)
	return found
}

func (in *Input) find(kind kinds.Kind, namespace, name string) (manifest.Object, bool) {
	if in == nil {
		return manifest.Object{}, false
	}
	for _, objects := range [][]manifest.Object{in.release.Objects, in.release.Cluster} {
		for _, object := range objects {
			if object.Name() == name && object.Kind() == kind.Kind && (!kind.Namespaced || object.Namespace(in.release.Namespace) == namespace) {
				return object, true
			}
		}
	}
	return manifest.Object{}, false
}
