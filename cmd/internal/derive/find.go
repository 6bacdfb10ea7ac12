package derive

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"scopecheck/cmd/internal/derive/golang"
	"scopecheck/cmd/internal/derive/project"
	"scopecheck/cmd/internal/derive/reference"
	"scopecheck/cmd/internal/derive/table"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source"
)

// finder finds, for the containers of one input's releases, what the repository around it says of their needs.
type finder struct {
	*readings
	input source.Input
	named map[string]map[string]table.Table
	// project is nil where nothing is looked for.
	project  *project.Project
	switched func() switched
}

func (r *readings) newFinder(in source.Input, named map[string]map[string]table.Table) *finder {
	f := &finder{readings: r, input: in, named: named}
	f.switched = sync.OnceValue(func() switched {
		if in.Chart == nil {
			return switched{}
		}
		return switchedRules(in.Chart.Helm())
	})
	// A packed chart may be of any version.
	if _, err := os.Stat(in.Path); err != nil || filepath.Ext(in.Path) == ".tgz" || in.Settings.Content["findSource"] == false {
		return f
	}
	checkout, isCheckout := safefs.Find(in.Path)
	if !isCheckout {
		checkout = safefs.Around(in.Path)
		if _, err := os.Stat(filepath.Join(checkout.Root, "go.mod")); err != nil {
			return f
		}
	}
	if r.projects[checkout.Root] == nil {
		r.projects[checkout.Root] = project.Around(checkout)
	}
	f.project = r.projects[checkout.Root]
	return f
}

// container is one of a release's.
type container struct {
	project.Container
	// id is the workload's, as Kind/namespace/name.
	id, name string
}

// match is how the policy learns what a container runs.
type match struct {
	Table string `json:"table"`
	// Args are those that its image gives it, if any.
	Args []string `json:"args,omitempty"`
	// Tag is the image's, if the user chose it.
	Tag string `json:"tag,omitempty"`
}

// describe puts into a release the tables that the policy reads from context.derived.
func (f *finder) describe(rel *release.Release) {
	rel.Remarks = nil
	tables, matches := map[string]table.Table{}, map[string]match{}
	var programs golang.Reader
	for _, c := range f.ownContainers(rel) {
		found, main := f.readingFor(rel, c, &programs)
		if found == nil {
			continue
		}
		one := match{Table: found.name, Tag: f.chosenTag(rel, c.Image)}
		if main != nil && len(c.Command) == 0 && !slices.Equal(main.Start.Args(c.Args), c.Args) {
			one.Args = main.Start.Args(c.Args)
		}
		tables[found.name], matches[c.id+"/"+c.name] = found.table, one
		rel.Remarks = append(rel.Remarks, fmt.Sprintf("Container %s of %s %s.", c.name, strings.Replace(c.id, "/", " ", 1), found.phrase()))
	}
	if len(matches)+len(f.named["source"])+len(f.named["reference"]) > 0 {
		rel.Context.Derived = map[string]any{"named": f.named, "tables": tables, "containers": matches, "switched": f.switched()}
	}
}

// ownContainers gives those that run the project's images, and for which the settings name no source or reference.
func (f *finder) ownContainers(rel *release.Release) (own []container) {
	for i := 0; f.project != nil && i < len(rel.Objects); i++ {
		object := rel.Objects[i]
		for _, held := range containersOf(object) {
			c := container{containerOf(held), object.Kind() + "/" + object.Namespace(rel.Namespace) + "/" + object.Name(), manifest.Text(held, "name")}
			if f.project.Owns(c.Image) && !isPacked(object) && !slices.ContainsFunc(manifest.List(f.input.Settings.Content, "needs"), c.isCorrectedBy) {
				own = append(own, c)
			}
		}
	}
	return own
}

// isPacked reports whether an object comes from the archive of a subchart, which has a version of its own.
func isPacked(object manifest.Object) bool {
	return strings.Contains(filepath.ToSlash(object.File), ".tgz/")
}

func containersOf(object manifest.Object) []any {
	for _, path := range [][]string{{"spec", "template", "spec"}, {"spec", "jobTemplate", "spec", "template", "spec"}, {"spec"}} {
		if pod := manifest.Table(object.Body, path...); pod["containers"] != nil {
			return slices.Concat(manifest.List(pod, "initContainers"), manifest.List(pod, "containers"))
		}
	}
	return nil
}

func containerOf(held any) project.Container {
	texts := func(key string) (all []string) {
		for _, item := range manifest.List(held, key) {
			all = append(all, fmt.Sprint(item))
		}
		return all
	}
	return project.Container{Image: manifest.Text(held, "image"), Command: texts("command"), Args: texts("args")}
}

// isCorrectedBy reports whether an entry of the settings' needs names a source or a reference for the container.
func (c container) isCorrectedBy(entry any) bool {
	fits := func(key, before, after, text string) bool {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(cmp.Or(manifest.Text(entry, key), "*")), `\*`, ".*")
		return regexp.MustCompile(before + pattern + after).MatchString(text)
	}
	kind, _, _ := strings.Cut(c.id, "/")
	picks := fits("workload", "(^|/)", "$", c.id) || fits("workload", "^", "$", kind+"/"+path.Base(c.id))
	return manifest.Text(entry, "source")+manifest.Text(entry, "reference") != "" && picks && fits("image", "(^|/)", "($|[:@])", c.Image)
}

// readingFor reads the program that a container runs. Where there is none that loads, it gives a reference, or nil.
func (f *finder) readingFor(rel *release.Release, c container, programs *golang.Reader) (*reading, *project.Main) {
	f.lock.Lock()
	defer f.lock.Unlock()
	main := f.project.Program(c.Container)
	if main == nil {
		return f.referenceFor(rel, c, nil), nil
	}
	found := f.once("source "+main.Folder, func() *reading { return f.source(main.Folder, programs) })
	if found.err == nil && len(found.unread) == 0 {
		return found, main
	}
	for _, part := range slices.Concat(found.unread, release.UnreadFrom(main.Folder, found.err)) {
		part.Cause, part.Expected, part.HidesNothing = "the source of container "+c.name+" was not read: "+part.Cause, true, true
		if !slices.Contains(rel.Unread, part) {
			rel.Unread = append(slices.Clip(rel.Unread), part)
		}
	}
	return f.referenceFor(rel, c, main), nil
}

// installFolders are where projects keep the manifests that install them without Helm.
var installFolders = []string{"dist", "deploy", "manifests", "install", "config/manifests", "deploy/manifests", "deploy/kubernetes", "deploy/static"}

// referenceFor gives the generated role or the markers, which are for the project's one manager, or else what its
// install manifests grant a container like this one.
func (f *finder) referenceFor(rel *release.Release, c container, main *project.Main) *reading {
	isRival := func(other container) bool { return other.id != c.id && f.project.RunsPrimary(other.Container) }
	if f.project.RunsPrimary(c.Container) && !slices.ContainsFunc(f.ownContainers(rel), isRival) {
		if found := f.generated(main); found != nil {
			return found
		}
	}
	key := fmt.Sprint("installed ", f.project.Root, path.Base(project.Repository(c.Image)), c.Command, c.Args[:min(1, len(c.Args))])
	if found := f.once(key, func() *reading { return f.installed(c) }); found.name != "" {
		return found
	}
	return nil
}

func (f *finder) generated(main *project.Main) *reading {
	var roles []string
	module := ""
	for _, folder := range f.project.Folders {
		role := filepath.Join(folder, "config", "rbac", "role.yaml")
		if main != nil && !(safefs.Checkout{Root: folder}).Holds(main.Folder) {
			continue
		}
		if _, err := os.Stat(role); err == nil {
			roles = append(roles, role)
		}
		module = folder
	}
	var found *reading
	switch {
	case len(roles) == 1:
		found = f.once("reference "+roles[0], func() *reading { return readReference(roles[0]) })
	case main != nil:
		found = f.once("markers "+module, func() *reading { return asReference("the markers in "+module, golang.Markers(module), nil) })
	}
	if found == nil || found.err != nil || len(found.table.Cases) == 0 {
		return nil
	}
	return found
}

// installed gives a reading without a name if no folder holds exactly one account for a container like this.
func (f *finder) installed(c container) *reading {
	subcommand := func(c project.Container) []string {
		return slices.DeleteFunc(slices.Concat(c.Command[min(1, len(c.Command)):], c.Args, []string{"-"})[:1], func(word string) bool { return strings.HasPrefix(word, "-") })
	}
	isAlike := func(held map[string]any) bool {
		other := containerOf(held)
		return path.Base(project.Repository(other.Image)) == path.Base(project.Repository(c.Image)) && slices.Equal(subcommand(other), subcommand(c.Container)) &&
			(len(other.Command) == 0 || len(c.Command) == 0 || path.Base(other.Command[0]) == path.Base(c.Command[0]))
	}
	for _, name := range installFolders {
		folder, err := f.project.Join(name)
		if err != nil || (safefs.Checkout{Root: folder}).Holds(f.input.Path) && f.input.Chart == nil {
			continue
		}
		manifests, _ := reference.Read(folder)
		if accounts := manifests.Accounts(isAlike); len(accounts) == 1 {
			return asReference(fmt.Sprintf("the account %s in %s", accounts[0], folder), manifests.Of(accounts[0]), nil)
		}
	}
	return &reading{}
}

// chosenTag gives the tag or digest of an image if the user's values set it, so that the source may be of another version.
func (f *finder) chosenTag(rel *release.Release, image string) string {
	tag := strings.TrimLeft(strings.TrimPrefix(image, project.Repository(image)), ":@")
	if tag == "" || f.input.Chart == nil || rel.Context.ChartContext == nil || strings.TrimPrefix(tag, "v") == strings.TrimPrefix(rel.Context.AppVersion, "v") {
		return ""
	}
	parts := append(strings.Split(tag, "@"), image)
	if holdsText(f.input.Values, parts) && !holdsText(f.input.Chart.Helm().Values, parts) {
		return tag
	}
	return ""
}

func holdsText(value any, texts []string) bool {
	if table, isTable := value.(map[string]any); isTable {
		return slices.ContainsFunc(slices.Collect(maps.Values(table)), func(below any) bool { return holdsText(below, texts) })
	}
	return slices.Contains(texts, fmt.Sprint(value))
}
