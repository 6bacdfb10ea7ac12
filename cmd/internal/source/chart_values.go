package source

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
)

// chartEntry is one under the settings' charts.
type chartEntry struct {
	Path       string         `json:"path"`
	ValueFiles []string       `json:"valueFiles"`
	Values     map[string]any `json:"values"`
}

// chartEntries reads the settings' entries for a chart. Their files start at the settings' own folder.
func chartEntries(settings config.Settings, path string) ([]chartEntry, error) {
	var entries, own []chartEntry
	if err := settings.Decode("charts", &entries); err != nil {
		return nil, err
	}
	folder := filepath.Dir(settings.Path)
	for i, entry := range entries {
		if _, err := os.Stat(filepath.Join(folder, entry.Path)); err != nil && !strings.Contains(entry.Path, "*") {
			return nil, settings.Errorf([]any{"charts", i, "path"}, "%s does not exist", entry.Path)
		}
		if !picks(settings, entry.Path, path) {
			continue
		}
		for j, file := range entry.ValueFiles {
			// A bare "-" would stand for standard input.
			if entry.ValueFiles[j] = filepath.Join(folder, file); entry.ValueFiles[j] == "-" {
				entry.ValueFiles[j] = "./-"
			}
			if err := safefs.Around(folder).Admit(entry.ValueFiles[j]); err != nil {
				return nil, settings.Errorf([]any{"charts", i, "valueFiles", j}, "%v", err)
			}
		}
		own = append(own, entry)
	}
	return own, nil
}

// under puts the values of the entries, in their order, under those of the command line.
func under(entries []chartEntry, given chart.Given) chart.Given {
	return func(version chart.HelmVersion) (map[string]any, error) {
		var values map[string]any
		for _, entry := range entries {
			fromFiles, err := chart.Flags{ValueFiles: entry.ValueFiles}.Given()(version)
			if err != nil {
				return nil, err
			}
			values = chart.Overlay(chart.Overlay(values, fromFiles), entry.Values)
		}
		own, err := given(version)
		return chart.Overlay(values, own), err
	}
}

// waivedKeys lists the values to which the settings limit a waiver.
func waivedKeys(settings config.Settings) []string {
	var keys []string
	for _, waiver := range manifest.List(settings.Content, "waivers") {
		keys = slices.AppendSeq(keys, maps.Keys(manifest.Table(waiver, "when")))
	}
	return keys
}
