package chart

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	helm "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/safefs"
)

// sibling is a chart folder of a repository.
type sibling struct{ folder, name, version string }

// siblings holds a func() ([]sibling, error) for the real path of each repository.
var siblings sync.Map

// inRepository finds a dependency of the chart in a folder among the charts of its repository: where
// file:// leads, or else the nearest one with that name and a version in range. It gives "" if there is none.
func (s *sources) inRepository(folder string, declared *helm.Dependency) string {
	repository := safefs.Around(folder)
	if path, isLocal := strings.CutPrefix(declared.Repository, "file://"); isLocal {
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if found, ok := readSibling(repository, path); ok && found.name == declared.Name && !s.isLoading(path) {
			return path
		}
		return ""
	}
	var nearest string
	here, _ := safefs.Real(folder)
	for _, found := range chartsOf(repository) {
		fits := found.name == declared.Name && chartutil.IsCompatibleRange(declared.Version, found.version)
		if fits && !s.isLoading(found.folder) && (nearest == "" || distance(here, found.folder) < distance(here, nearest)) {
			nearest = found.folder
		}
	}
	if nearest == "" {
		return ""
	}
	return safefs.Like(folder, nearest)
}

// isLoading reports whether a folder holds one of the charts whose dependencies are being loaded.
// A wrapper often has the name and version of the chart that it wraps.
func (s *sources) isLoading(candidate string) bool {
	target, _ := safefs.Real(candidate)
	return slices.ContainsFunc(s.loading, func(folder string) bool {
		resolved, _ := safefs.Real(folder)
		return resolved == target
	})
}

func distance(from, to string) int {
	path, _ := filepath.Rel(from, to)
	return strings.Count(path, string(filepath.Separator))
}

func chartsOf(repository safefs.Checkout) []sibling {
	root, _ := safefs.Real(repository.Root)
	found, _ := once(&siblings, root, func() (found []sibling, _ error) {
		// What cannot be listed is passed over: the dependency is then reported as absent.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil //nolint:nilerr // See above.
			}
			if path != root && strings.HasPrefix(entry.Name(), ".") {
				return filepath.SkipDir
			}
			if chart, ok := readSibling(repository, path); ok {
				found = append(found, chart)
			}
			return nil
		})
		return found, nil
	})
	return found
}

func readSibling(repository safefs.Checkout, folder string) (sibling, bool) {
	file := filepath.Join(folder, chartFile)
	if repository.Admit(file) != nil {
		return sibling{}, false
	}
	var metadata helm.Metadata
	text, err := readFile(file)
	if err != nil || yaml.Unmarshal(text, &metadata) != nil {
		return sibling{}, false
	}
	return sibling{folder, metadata.Name, metadata.Version}, true
}
