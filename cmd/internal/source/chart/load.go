package chart

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	helm "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
)

const (
	chartFile  = "Chart.yaml"
	valuesFile = "values.yaml"
	// maxParts bounds a chart's subcharts, counting each alias.
	maxParts = 1000
)

// sources is a chart's tree as it was read, with what helm's own types do not keep.
type sources struct {
	root  *helm.Chart
	parts []*part
	// byChartFile finds a part by its Chart.yaml, which helm's copies of a chart share.
	byChartFile map[*helm.File]*part
	absent      []absentDependency
	examples    []*loader.BufferedFile
	paths       []string
	// loading holds the folders of the charts whose dependencies are being loaded.
	loading []string
}

// part is one chart of the tree.
type part struct {
	// folder is the path that a user would open.
	folder     string
	templates  []*helm.File
	valuesText []byte
	// hasSeveralDocuments marks a values.yaml that Helm 3 and 4 read differently.
	hasSeveralDocuments bool
	files               files
	schema              *schema
	crds                []*crdFile
}

func (p *part) shown(name string) string { return filepath.Join(p.folder, filepath.FromSlash(name)) }

func (s *sources) partOf(chart *helm.Chart) *part { return s.byChartFile[chart.Raw[0]] }

func (s *sources) load(chartPath string, options Options) error {
	collected, err := collectFiles(chartPath)
	if err != nil {
		return err
	}
	s.byChartFile, s.examples, s.paths = map[*helm.File]*part{}, collected.examples, collected.paths
	if s.root, err = s.loadTree(chartPath, collected.files, options); err != nil {
		return err
	}
	if options.Defaults != nil {
		s.root.Values = options.Defaults
	}
	if countParts(s.root) > maxParts {
		return fmt.Errorf("%s: the chart has more than %d subcharts", chartPath, maxParts)
	}
	return nil
}

func (s *sources) loadTree(folder string, all []*loader.BufferedFile, options Options) (*helm.Chart, error) {
	if len(s.parts) >= maxParts {
		return nil, fmt.Errorf("%s: the chart has more than %d subcharts", s.parts[0].folder, maxParts)
	}
	s.loading = append(s.loading, folder)
	defer func() { s.loading = s.loading[:len(s.loading)-1] }()
	own, subcharts := partition(all)
	chart, err := s.loadPart(folder, own, options)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(subcharts)) {
		subchart, err := s.loadTree(filepath.Join(folder, "charts", name), subcharts[name], options)
		if err != nil {
			return nil, err
		}
		chart.AddDependency(subchart)
	}
	return chart, s.completeDependencies(chart, folder, options)
}

// partition parts a chart's own files from those of each subchart.
func partition(all []*loader.BufferedFile) (own []*loader.BufferedFile, subcharts map[string][]*loader.BufferedFile) {
	subcharts = map[string][]*loader.BufferedFile{}
	for _, file := range all {
		below, inCharts := strings.CutPrefix(file.Name, "charts/")
		name, rest, _ := strings.Cut(below, "/")
		switch {
		case !inCharts:
			own = append(own, file)
		case rest != "" && name[0] != '_' && name[0] != '.':
			subcharts[name] = append(subcharts[name], &loader.BufferedFile{Name: rest, Data: file.Data})
		}
	}
	return own, subcharts
}

func (s *sources) loadPart(folder string, own []*loader.BufferedFile, options Options) (*helm.Chart, error) {
	loaded := &part{folder: folder, files: files{}}
	for i, file := range own {
		if draft, isEdited := options.drafts[loaded.shown(file.Name)]; isEdited {
			own[i] = &loader.BufferedFile{Name: file.Name, Data: draft}
		}
	}
	if at := slices.IndexFunc(own, func(file *loader.BufferedFile) bool { return file.Name == valuesFile }); at >= 0 {
		loaded.valuesText = own[at].Data
		loaded.hasSeveralDocuments = hasSeveralDocuments(loaded.valuesText)
		own = slices.Delete(own, at, at+1)
	}
	chart, err := loader.LoadFiles(own)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", loaded.shown(chartFile), err)
	}
	if chart.Values, err = options.HelmVersion.ParseValues(loaded.valuesText); err != nil {
		return nil, fmt.Errorf("%s: %w", loaded.shown(valuesFile), err)
	}
	chart.Raw = append(chart.Raw, &helm.File{Name: valuesFile, Data: loaded.valuesText})
	for _, file := range chart.Files {
		loaded.files[file.Name] = file.Data
	}
	for _, crd := range chart.CRDObjects() {
		loaded.crds = append(loaded.crds, newCRDFile(loaded.shown(crd.Name), crd.File.Data, options))
	}
	loaded.templates = slices.DeleteFunc(slices.Clone(chart.Templates), func(template *helm.File) bool {
		return isLibrary(chart) && !isHelperFile(template.Name)
	})
	loaded.schema = newSchema(loaded, chart.Schema)
	s.parts, s.byChartFile[chart.Raw[0]] = append(s.parts, loaded), loaded
	return chart, nil
}

func isHelperFile(name string) bool { return strings.HasPrefix(path.Base(name), "_") }

// countParts counts a chart and its subcharts once for each alias, and stops counting past the limit.
func countParts(chart *helm.Chart) int {
	total := 1
	for _, subchart := range chart.Dependencies() {
		uses := 0
		for _, declared := range chart.Metadata.Dependencies {
			if declared.Name == subchart.Name() {
				uses++
			}
		}
		total = min(total+max(uses, 1)*countParts(subchart), maxParts+1)
	}
	return total
}
