package source

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/kustomize"
	"scopecheck/cmd/internal/source/terraform"
)

// withChartsForFiles puts a chart, once, in the place of its templates, values and other files, as pre-commit passes them.
func withChartsForFiles(paths []string, options Options) []string {
	var chosen []string
	for _, path := range paths {
		chart := ChartAround(path)
		if chart == "" || standsAlone(path) {
			chosen = append(chosen, path)
			continue
		}
		isSame := func(other string) bool { return filepath.Clean(other) == chart }
		// A mistake in the settings shows when the chart is read.
		settings, _ := settingsFor(chart, chart, options)
		if !slices.ContainsFunc(slices.Concat(paths, chosen), isSame) && !options.leavesOut(settings, chart) {
			chosen = append(chosen, chart)
		}
	}
	return chosen
}

// ChartAround gives the chart that a file belongs to, or "". That of a subchart's file is the chart that holds the subchart.
func ChartAround(file string) (chart string) {
	repository := safefs.Around(filepath.Dir(file))
	_, isTracked := safefs.Find(file)
	for folder := filepath.Dir(file); !isTracked || repository.Holds(folder); folder = filepath.Join(folder, "..") {
		if isChart(folder) && (chart == "" || filepath.Base(realPath(filepath.Join(chart, ".."))) == "charts" && filepath.Join(chart, "..", "..") == folder) {
			chart = folder
		}
		if resolved := realPath(folder); resolved == filepath.Dir(resolved) {
			break
		}
	}
	return chart
}

func realPath(path string) string {
	// A path that cannot be resolved gives "", and whoever opens it says why.
	resolved, _ := safefs.Real(path)
	return resolved
}

// standsAlone reports whether a path is input by itself.
func standsAlone(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || isChart(path) || kustomize.IsFile(path) || terraform.IsSource(path) {
		return true
	}
	text, _ := document.ReadRegular(path)
	objects, err := manifest.ParseSaved(text, path)
	isInTemplates := slices.Contains(strings.Split(filepath.ToSlash(realPath(path)), "/"), "templates")
	return len(objects) > 0 && (!isInTemplates || err == nil && !strings.Contains(string(text), "{{")) || terraform.IsPlan(text)
}

// leavesOut reports whether the settings exclude a path that was found, and if so tells of it.
func (o Options) leavesOut(settings config.Settings, path string) bool {
	isExcluded := excludes(settings, path)
	if isExcluded && o.Excluded != nil {
		o.Excluded(path)
	}
	return isExcluded
}

func excludes(settings config.Settings, path string) bool {
	return slices.ContainsFunc(manifest.List(settings.Content, "exclude"), func(pattern any) bool { return picks(settings, manifest.Text(pattern), path) })
}

// picks reports whether a pattern of the settings matches a path, or a folder that holds it.
func picks(settings config.Settings, pattern, path string) bool {
	folder, _ := filepath.Abs(filepath.Dir(settings.Path))
	absolute, _ := filepath.Abs(path)
	relative, err := filepath.Rel(folder, absolute)
	expression := strings.ReplaceAll(regexp.QuoteMeta(filepath.ToSlash(filepath.Clean(pattern))), `\*`, ".*")
	isMatch, _ := regexp.MatchString(`^`+expression+`(/|$)`, filepath.ToSlash(relative))
	return err == nil && isMatch
}

// markSharedSettings finds the inputs whose settings also serve a chart or kustomization outside the user's paths.
func markSharedSettings(inputs []Input, paths []string) {
	type key struct {
		settings string
		isChart  bool
	}
	shared := map[key]bool{}
	for i, input := range inputs {
		own := key{input.Settings.Path, input.Chart != nil}
		if _, isKnown := shared[own]; !isKnown && (own.isChart || kustomize.In(input.Path)) {
			shared[own] = servesOthers(input.Settings, own.isChart, paths)
		}
		inputs[i].SharesSettings = shared[own]
	}
}

func servesOthers(settings config.Settings, amongCharts bool, paths []string) bool {
	if len(manifest.List(settings.Content, "waivers"))+len(manifest.List(settings.Content, "needs")) == 0 {
		return false
	}
	candidates, kustomizations := packagesIn(filepath.Dir(settings.Path))
	if !amongCharts {
		candidates = kustomizations
	}
	return slices.ContainsFunc(candidates, func(other string) bool {
		own, _ := settingsIn(other)
		isGiven := slices.ContainsFunc(paths, func(path string) bool { return isBelow(realPath(other), realPath(path)) })
		return !isGiven && !excludes(settings, other) && (own == "" || own == settings.Path)
	})
}

// Subset gives the inputs that a test keeps. They know if one that was dropped has the same settings.
func Subset(inputs []Input, keeps func(Input) bool) []Input {
	var kept []Input
	dropped := map[string]bool{}
	for _, input := range inputs {
		if keeps(input) {
			kept = append(kept, input)
		} else {
			dropped[input.Settings.Path] = true
		}
	}
	for i, input := range kept {
		kept[i].SharesSettings = input.SharesSettings || dropped[input.Settings.Path]
	}
	return kept
}
