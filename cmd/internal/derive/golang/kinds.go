package golang

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/derive/golang/program"
	"scopecheck/cmd/internal/model/kinds"
)

// resource is what serves a kind. Only a custom kind needs to say that it is cluster-scoped.
type resource struct {
	group, plural string
	clusterScoped bool
}

// catalogue finds the resource that serves a Go type.
type catalogue struct {
	*program.Program
	// served holds the plural that a generated client has for a type.
	served map[*types.TypeName]string
	known  map[*types.TypeName]*resource
}

func newCatalogue(code *program.Program) *catalogue {
	c := &catalogue{Program: code, served: map[*types.TypeName]string{}, known: map[*types.TypeName]*resource{}}
	for _, pkg := range code.Packages {
		if !pkg.Generated || strings.HasPrefix(pkg.Path(), program.ClientGo) {
			continue
		}
		for spec := range program.Declarations[*ast.TypeSpec](pkg) {
			if object := servedType(pkg.Scope().Lookup(spec.Name.Name)); object != nil {
				c.served[object] = pluralInClient(fileAt(pkg, spec.Pos()))
			}
		}
	}
	return c
}

// servedType gives the Pod of a PodInterface, or nil.
func servedType(client types.Object) *types.TypeName {
	if client == nil || !strings.HasSuffix(client.Name(), "Interface") {
		return nil
	}
	for _, name := range []string{"Get", "Create", "Update", "List"} {
		if method := program.MethodOf(client.Type(), name); method != nil {
			return itemOf(program.Named(method.Signature().Results()))
		}
	}
	return nil
}

// itemOf gives the Pod of a PodList, and any other type as it is.
func itemOf(object *types.TypeName) *types.TypeName {
	if object != nil && strings.HasSuffix(object.Name(), "List") {
		if items, _, _ := types.LookupFieldOrMethod(object.Type(), true, nil, "Items"); items != nil {
			if slice, isSlice := items.Type().Underlying().(*types.Slice); isSlice {
				return program.Named(slice.Elem())
			}
		}
	}
	return object
}

var takesPlural = regexp.MustCompile(`^gentype\.NewClient|\.Resource$`)

// pluralInClient finds the string that a generated client puts in its paths.
func pluralInClient(file *ast.File) string {
	for node := range ast.Preorder(file) {
		if call, isCall := node.(*ast.CallExpr); isCall && len(call.Args) > 0 {
			if literal, isLiteral := call.Args[0].(*ast.BasicLit); isLiteral && takesPlural.MatchString(types.ExprString(call.Fun)) {
				plural, _ := strconv.Unquote(literal.Value)
				return plural
			}
		}
	}
	return ""
}

func fileAt(pkg *program.Package, at token.Pos) *ast.File {
	for _, file := range pkg.Files {
		if file.FileStart <= at && at <= file.FileEnd {
			return file
		}
	}
	return &ast.File{Name: &ast.Ident{}}
}

// of gives the resource of a type or of its list, or nil.
func (c *catalogue) of(object *types.TypeName) *resource {
	if object = itemOf(object); object == nil || object.Pkg() == nil {
		return nil
	}
	if _, isKnown := c.known[object]; !isKnown {
		c.known[object] = c.find(object)
	}
	return c.known[object]
}

var (
	groupMarker   = regexp.MustCompile(`\+groupName=(\S*)`)
	pluralMarker  = regexp.MustCompile(`\+(?:resourceName=|kubebuilder:resource:(?:\S*,)?path=)"?([\w-]+)`)
	clusterMarker = regexp.MustCompile(`\+genclient:nonNamespaced|\+kubebuilder:resource:.*scope="?Cluster`)
)

func (c *catalogue) find(object *types.TypeName) *resource {
	pkg := c.Declaring(object)
	group, known := c.groupOf(pkg)
	if !known {
		return nil
	}
	if kind, isBuiltIn := kinds.ByKind(group, object.Name()); isBuiltIn {
		return &resource{group: group, plural: kind.Resource}
	}
	markers, marked := commentsAbove(fileAt(pkg, object.Pos()), object.Pos()), ""
	if match := pluralMarker.FindStringSubmatch(markers); match != nil {
		marked = match[1]
	}
	return &resource{group, cmp.Or(c.served[object], marked, plural(object.Name())), clusterMarker.MatchString(markers)}
}

// named gives the resource of a kind that is known by its name alone, or nil.
func (c *catalogue) named(group, name string) *resource {
	if kind, isBuiltIn := kinds.ByKind(group, name); isBuiltIn {
		return &resource{group: group, plural: kind.Resource}
	}
	if declared := c.typeOf(group, name); declared != nil {
		return c.of(declared)
	}
	return &resource{group: group, plural: plural(name)}
}

// typeOf gives a Go type of a kind, or nil.
func (c *catalogue) typeOf(group, name string) *types.TypeName {
	for _, pkg := range c.Packages {
		if object, isType := pkg.Scope().Lookup(name).(*types.TypeName); isType {
			if found := c.of(object); found != nil && found.group == group {
				return object
			}
		}
	}
	return nil
}

// groupOf gives the API group of a package of kinds, as it registers them or else as it is marked.
func (c *catalogue) groupOf(pkg *program.Package) (string, bool) {
	var groups []string
	for spec := range program.Declarations[*ast.ValueSpec](pkg) {
		if name := spec.Names[0].Name; strings.HasSuffix(name, "GroupVersion") {
			if group, known := c.InitialTexts(pkg, name)["Group"]; known {
				groups = append(groups, group)
			}
		}
	}
	// A package that once lay in the core group, as OpenShift's did, still registers its kinds there too.
	if len(groups) > 0 {
		return cmp.Or(cmp.Or(groups...), constantGroup(pkg)), true
	}
	if group := constantGroup(pkg); group != "" {
		return group, true
	}
	for _, file := range pkg.Files {
		if match := groupMarker.FindStringSubmatch(commentsAbove(file, file.Package)); match != nil {
			return match[1], true
		}
	}
	return "", false
}

// constantGroup gives the text of a package's GroupName, which may be a variable, or "".
func constantGroup(pkg *program.Package) string {
	if name, isConstant := pkg.Scope().Lookup("GroupName").(*types.Const); isConstant && name.Val().Kind() == constant.String {
		return constant.StringVal(name.Val())
	}
	for spec := range program.Declarations[*ast.ValueSpec](pkg) {
		if len(spec.Values) == 1 && spec.Names[0].Name == "GroupName" {
			group, _ := strconv.Unquote(types.ExprString(spec.Values[0]))
			return group
		}
	}
	return ""
}

// commentsAbove gives the comments between a place and the declaration before it.
func commentsAbove(file *ast.File, at token.Pos) string {
	var after token.Pos
	for _, declaration := range file.Decls {
		if declaration.End() < at {
			after = declaration.End()
		}
	}
	var text strings.Builder
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if after < comment.Pos() && comment.Pos() < at {
				text.WriteString(comment.Text + "\n")
			}
		}
	}
	return text.String()
}

var (
	endsInSibilant = regexp.MustCompile(`(?:ss|us|as|x|z|ch|sh)$`)
	endsInY        = regexp.MustCompile(`[^aeiou]y$`)
)

// plural names a kind's resource as controller-gen does when no marker says otherwise.
func plural(kind string) string {
	switch name := strings.ToLower(kind); {
	case endsInSibilant.MatchString(name):
		return name + "es"
	case endsInY.MatchString(name):
		return strings.TrimSuffix(name, "y") + "ies"
	default:
		return strings.TrimSuffix(name, "s") + "s"
	}
}
