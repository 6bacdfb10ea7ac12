package python

import (
	"regexp"
	"strings"
	"sync"

	"scopecheck/cmd/internal/model/kinds"
)

// method is what the name of one of the client's methods spells.
type method struct {
	verb string
	// kind is empty for a custom object, whose group and plural are arguments.
	kind        kinds.Kind
	subresource string
	// namespaced marks a method that takes a namespace.
	namespaced bool
	// distinct marks a name that no other library would give a method.
	distinct bool
}

var methodName = regexp.MustCompile(`^(read|get|list|create|replace|patch|delete_collection|delete|connect_(?:get|post|put|patch|delete|head|options))` +
	`_(namespaced_)?(\w+?)(_for_all_namespaces)?(?:_with_path)?(?:_with_http_info)?$`)

var verbs = map[string]string{
	"read": "get", "replace": "update", "delete_collection": "deletecollection",
	"connect_get": "get", "connect_head": "get", "connect_options": "get",
	"connect_post": "create", "connect_put": "update", "connect_patch": "patch", "connect_delete": "delete",
}

var subresources = []string{
	"", "status", "scale", "log", "exec", "attach", "portforward", "proxy", "eviction", "binding", "token",
	"approval", "finalize", "ephemeralcontainers", "resize",
}

// builtIn lists the kinds by their name in lower case, which is how methods spell them but for the underscores.
var builtIn = sync.OnceValue(func() map[string][]kinds.Kind {
	byName := map[string][]kinds.Kind{}
	for _, kind := range kinds.All() {
		byName[strings.ToLower(kind.Kind)] = append(byName[strings.ToLower(kind.Kind)], kind)
	}
	return byName
})

// parseMethod reads a method's name. The class, such as EventsV1Api, chooses among kinds of one name; it may be empty.
func parseMethod(name, class string) (method, bool) {
	parts := methodName.FindStringSubmatch(name)
	if parts == nil {
		return method{}, false
	}
	m := method{verb: parts[1], namespaced: parts[2] != "", distinct: parts[2] != "" || parts[4] != ""}
	if verb, differs := verbs[m.verb]; differs {
		m.verb = verb
	}
	for _, m.subresource = range subresources {
		object, has := strings.CutSuffix(strings.ReplaceAll(parts[3], "_", ""), m.subresource)
		if has && (object == "clustercustomobject" || object == "customobject" && m.distinct) {
			m.distinct = true
			return m, true
		}
		kind, known := kindOf(object, class)
		if m.kind = kind; has && known && kind.Namespaced == m.distinct && parts[1] != "get" {
			return m, true
		}
	}
	return method{}, false
}

func kindOf(name, class string) (kinds.Kind, bool) {
	candidates := builtIn()[name]
	for _, kind := range candidates {
		if label, _, _ := strings.Cut(kind.Group, "."); label != "" && strings.HasPrefix(strings.ToLower(class), label) {
			return kind, true
		}
	}
	if len(candidates) == 0 {
		return kinds.Kind{}, false
	}
	return candidates[0], true
}

func (m method) isCustom() bool { return m.kind.Resource == "" }

func (m method) isNamed() bool {
	return m.subresource != "" || m.verb != "list" && m.verb != "create" && m.verb != "deletecollection"
}

// position gives the place of a parameter among the method's, or -1.
func (m method) position(parameter string) int {
	position := 0
	takes := map[string]bool{"namespace": m.namespaced, "name": m.isNamed(), "group": true, "version": true, "plural": true}
	order := []string{"name", "namespace"}
	if m.isCustom() {
		order = []string{"group", "version", "namespace", "plural", "name"}
	}
	for _, name := range order {
		if takes[name] && name == parameter {
			return position
		} else if takes[name] {
			position++
		}
	}
	return -1
}
