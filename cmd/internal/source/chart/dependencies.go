package chart

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	helm "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/store"
)

type absentDependency struct {
	// name is the alias, or else that of the chart.
	name, chart, declaredIn string
	// wanted is nil for one that no repository serves.
	wanted *release.Remote
}

func (d absentDependency) unread() release.Unread {
	remedy := "helm dependency build"
	if d.wanted != nil {
		remedy = "scopecheck fetch or " + remedy
	}
	cause := "the dependency " + d.name + " is not in charts/: run " + remedy + ", or pass --allow-partial to check the rest"
	return release.Unread{File: d.declaredIn, Cause: cause, Wanted: d.wanted}
}

// completeDependencies loads the declared dependencies that lie elsewhere, and notes those that lie nowhere.
func (s *sources) completeDependencies(chart *helm.Chart, folder string, options Options) error {
	vendored := slices.Clone(chart.Dependencies())
	var loaded []string
	for position, declared := range chart.Metadata.Dependencies {
		if slices.ContainsFunc(vendored, func(present *helm.Chart) bool { return present.Name() == declared.Name }) {
			continue
		}
		wanted := remoteDependency(chart, position)
		elsewhere := s.findDependency(folder, declared, wanted, options)
		if elsewhere == "" {
			s.absent = append(s.absent, absentDependency{cmp.Or(declared.Alias, declared.Name), declared.Name, filepath.Join(folder, chartFile), wanted})
		}
		if elsewhere == "" || slices.Contains(loaded, elsewhere) {
			continue
		}
		loaded = append(loaded, elsewhere)
		collected, err := collectFiles(elsewhere)
		if err != nil {
			return err
		}
		s.paths = append(s.paths, collected.paths...)
		subchart, err := s.loadTree(elsewhere, collected.files, options)
		if err != nil {
			return err
		}
		chart.AddDependency(subchart)
	}
	return nil
}

// findDependency asks the settings, the chart's own repository and then the cache. It gives "" if none has it.
func (s *sources) findDependency(folder string, declared *helm.Dependency, wanted *release.Remote, options Options) string {
	var found string
	if options.Dependency != nil {
		found = options.Dependency(declared.Name, declared.Repository)
	}
	if found == "" {
		found = s.inRepository(folder, declared)
	}
	if found == "" && wanted != nil && options.Twin != nil {
		found = downloaded(options.Twin(folder), *wanted)
	}
	if found == "" && wanted != nil {
		fetched, _ := store.Find(*wanted)
		found = fetched.Path
	}
	return found
}

// downloaded gives the archive in a folder's charts/ whose name has a wanted version, or "".
func downloaded(folder string, wanted release.Remote) string {
	archives, _ := os.ReadDir(filepath.Join(folder, "charts"))
	for _, archive := range archives {
		path := filepath.Join(folder, "charts", archive.Name())
		version, isNamed := strings.CutPrefix(strings.TrimSuffix(archive.Name(), ".tgz"), wanted.Chart+"-")
		if isNamed && chartutil.IsCompatibleRange(cmp.Or(wanted.Version, "*"), version) && safefs.Around(folder).Admit(path) == nil {
			return path
		}
	}
	return ""
}

// remoteDependency gives what `helm dependency build` would download: the locked version, unless Chart.yaml has moved on.
func remoteDependency(chart *helm.Chart, position int) *release.Remote {
	declared := chart.Metadata.Dependencies[position]
	if declared.Repository == "" || strings.HasPrefix(declared.Repository, "file://") {
		return nil
	}
	wanted := release.Remote{URL: declared.Repository, Chart: declared.Name, Version: declared.Version}
	if name, isAlias := strings.CutPrefix(wanted.URL, "alias:"); isAlias {
		wanted.URL = "@" + name
	}
	if chart.Lock == nil {
		return &wanted
	}
	// The lock has no aliases, so of several entries for one chart the one at the same place is tried first.
	locks := chart.Lock.Dependencies
	for _, locked := range slices.Concat(locks[min(position, len(locks)):], locks) {
		if locked == nil || locked.Name != declared.Name {
			continue
		}
		sameRepository := strings.HasPrefix(wanted.URL, "@") || strings.TrimSuffix(locked.Repository, "/") == strings.TrimSuffix(wanted.URL, "/")
		if sameRepository && chartutil.IsCompatibleRange(cmp.Or(declared.Version, "*"), locked.Version) {
			return &release.Remote{URL: locked.Repository, Chart: locked.Name, Version: locked.Version}
		}
	}
	return &wanted
}
