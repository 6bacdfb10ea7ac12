package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	helm "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/chart/interp"
)

// What helm template assumes, and the Kubernetes version that scopecheck assumes.
const (
	DefaultReleaseName = "release-name"
	DefaultNamespace   = "default"
	DefaultKubeVersion = "1.34.0"
)

// Options say where and how a chart is installed. Empty fields take the defaults.
type Options struct {
	ReleaseName, Namespace, KubeVersion string
	// APIVersions are served beside those of Kubernetes itself, of Cluster and of the chart's crds/.
	APIVersions []string
	// HelmVersion says whose rules hold where Helm 3 and 4 differ. Argo CD and Flux ship Helm4.
	HelmVersion HelmVersion
	// Defaults, if set, take the place of the chart's values.yaml.
	Defaults map[string]any
	// IsUpgrade renders as helm upgrade does.
	IsUpgrade bool
	// Cluster answers the templates' lookups.
	Cluster []manifest.Object

	// Dependency gives a local folder for a declared dependency that is not in charts/, or "".
	Dependency func(name, repository string) (folder string)
	// Twin, if set, gives the working tree's folder for a chart's folder in an old revision.
	// The archives that were downloaded into its charts/ serve the old chart too, where their versions fit.
	Twin func(folder string) string
	// Watched are the keys, as --set writes them, whose values the policy is told.
	Watched []string
	// StartsFromExample lets Settle take a ci/ file where the chart refuses the user's values.
	StartsFromExample bool
	// drafts stand in for files, by the path that a user would open.
	drafts map[string][]byte
	// SkipSchema leaves the values unchecked against values.schema.json.
	SkipSchema bool
	// OmitCRDSchemas leaves openAPIV3Schema empty in CustomResourceDefinitions. It is most of their text.
	OmitCRDSchemas bool
}

// Chart is a loaded chart. It is safe for concurrent use.
type Chart struct {
	*loaded
	options Options
	// example lies under the user's values.
	example map[string]any
	// remarks go with each of its releases.
	remarks []release.Unread
}

// loaded is what a chart shares with its variants, which differ in their options.
type loaded struct {
	path        string
	kubeVersion chartutil.KubeVersion
	sources
	wording *release.Templates

	// top is the root of the keys that all renders share.
	top interp.Key
	// layouts holds a func() (*layout, error) for each choice of subcharts.
	layouts sync.Map
	// parsed holds a func() (*interp.File, error) for each template's full name.
	parsed sync.Map
}

// Forget frees the parsed templates and their outputs, which are many times the chart's size. A later render makes them again.
func (c *Chart) Forget() {
	c.layouts.Clear()
	c.parsed.Clear()
}

// Load reads a chart from a folder or a .tgz archive.
func Load(path string, options Options) (*Chart, error) {
	options.ReleaseName = cmp.Or(options.ReleaseName, DefaultReleaseName)
	options.Namespace = cmp.Or(options.Namespace, DefaultNamespace)
	options.KubeVersion = cmp.Or(options.KubeVersion, DefaultKubeVersion)
	if err := chartutil.ValidateReleaseName(options.ReleaseName); err != nil {
		return nil, fmt.Errorf("--release-name %q: want a DNS name in lower case, of at most 53 characters", options.ReleaseName)
	}
	version, err := chartutil.ParseKubeVersion(options.KubeVersion)
	if err != nil {
		return nil, fmt.Errorf("--kube-version %q: want a version such as %s", options.KubeVersion, DefaultKubeVersion)
	}
	c := &Chart{loaded: &loaded{path: path, kubeVersion: *version}, options: options}
	if err := c.load(path, options); err != nil {
		return nil, err
	}
	c.wording = c.readWording()
	return c, nil
}

// Edited gives the chart as it would be with other text in some of its files, and other options.
func (c *Chart) Edited(drafts map[string][]byte, change func(*Options)) (*Chart, error) {
	options := c.options
	options.drafts = drafts
	change(&options)
	edited, err := Load(c.path, options)
	if err == nil {
		edited.example, edited.remarks = c.example, c.remarks
	}
	return edited, err
}

// with gives a variant of the chart, which reuses its parsed templates and their outputs.
func (c *Chart) with(change func(*Options)) *Chart {
	variant := *c
	change(&variant.options)
	return &variant
}

func (c *Chart) isHelm4() bool { return c.options.HelmVersion == Helm4 }

// Helm returns the chart as helm's loader gives it. Callers must not change it.
func (c *Chart) Helm() *helm.Chart { return c.root }

// Absent returns the names, or aliases, of the declared dependencies that were left out.
func (c *Chart) Absent() []string {
	names := make([]string, len(c.absent))
	for i, dependency := range c.absent {
		names[i] = dependency.name
	}
	return names
}

// Lacks reports whether a declared dependency on the chart of some name was left out.
func (c *Chart) Lacks(name string) bool {
	return slices.ContainsFunc(c.absent, func(dependency absentDependency) bool { return dependency.chart == name })
}

// Paths lists the folders and archives that the chart and its dependencies were read from, and where their links lead.
func (c *Chart) Paths() []string { return c.paths }

// IsLibrary reports whether the chart only holds helpers for others, and cannot be installed.
func (c *Chart) IsLibrary() bool { return isLibrary(c.root) }

func isLibrary(chart *helm.Chart) bool { return strings.EqualFold(chart.Metadata.Type, "library") }

// Text returns the text of the values and templates of the chart and its subcharts. One line stands for crds/.
func (c *Chart) Text() []string {
	var texts []string
	for _, part := range c.parts {
		texts = append(texts, string(part.valuesText))
		if len(part.crds) > 0 {
			texts = append(texts, "kind: CustomResourceDefinition")
		}
		for _, template := range part.templates {
			texts = append(texts, string(template.Data))
		}
	}
	return texts
}

// Guide is what a chart or subchart tells its users about its values.
type Guide struct {
	// At is where the values lie among the top chart's.
	At Path
	// ValuesText is values.yaml as written, and Schema is values.schema.json. Either may be empty.
	ValuesText []byte
	Schema     func() any
	// Conditions are the values that turn its subcharts on and off.
	Conditions []Path
}

// Guides returns the guides of the chart and all its subcharts, enabled or not.
func (c *Chart) Guides() []Guide { return c.guides(c.root, nil) }

func (c *Chart) guides(chart *helm.Chart, at Path) []Guide {
	part := c.partOf(chart)
	guides := []Guide{{At: at, ValuesText: part.valuesText, Schema: part.schema.document}}
	for _, subchart := range chart.Dependencies() {
		names := []string{}
		for _, declared := range chart.Metadata.Dependencies {
			if declared.Name == subchart.Name() {
				names = append(names, cmp.Or(declared.Alias, declared.Name))
				guides[0].Conditions = append(guides[0].Conditions, switchesOf(declared, at)...)
			}
		}
		if len(names) == 0 {
			names = append(names, subchart.Name())
		}
		for _, name := range names {
			guides = append(guides, c.guides(subchart, append(slices.Clip(at), name))...)
		}
	}
	return guides
}

func switchesOf(declared *helm.Dependency, at Path) []Path {
	var paths []Path
	for condition := range strings.SplitSeq(declared.Condition, ",") {
		if condition = strings.TrimSpace(condition); condition != "" {
			paths = append(paths, slices.Concat(at, strings.Split(condition, ".")))
		}
	}
	for _, tag := range declared.Tags {
		paths = append(paths, Path{tagsKey, tag})
	}
	return paths
}
