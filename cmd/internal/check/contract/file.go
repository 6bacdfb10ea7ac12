// Package contract runs the files in which a chart states what its workloads can and cannot do.
package contract

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/config/suggest"
	"scopecheck/cmd/internal/config/validate"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/manifests"
	"scopecheck/schema"
)

// Folder is where a chart keeps its contracts.
const Folder = "contracts"

const maxSettings = 1024

// promise is one contract. The policy reads its terms; the fields are what the runner needs of them.
type promise struct {
	Name     string           `json:"name"`
	Values   map[string]any   `json:"values"`
	Each     map[string][]any `json:"each"`
	Search   bool             `json:"search"`
	Workload string           `json:"workload"`
	Absent   []string         `json:"absent"`
	Finding  *struct {
		Rule    string `json:"rule"`
		Message string `json:"message"`
	} `json:"finding"`

	terms map[string]any
	line  int
}

type file struct {
	path      string
	Values    map[string]any `json:"values"`
	Contracts []promise      `json:"contracts"`
}

// setting is one row of a contract's table.
type setting struct {
	values map[string]any
	words  []string
}

func filesOf(chartPath string) ([]string, error) {
	folder := filepath.Join(chartPath, Folder)
	var paths []string
	// The separator makes the walk follow the folder itself where it is a link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && manifests.IsManifestName(path) {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil && len(paths) > 0 {
		return nil, err
	}
	repository := safefs.Around(chartPath)
	for _, path := range paths {
		if err := repository.Admit(path); err != nil {
			return nil, err
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: no contracts; write one in %s, or pass --contract", chartPath, folder)
	}
	return paths, nil
}

func load(path string, lib *library.Library) (file, error) {
	valid, err := validate.Read(path, schema.Contract)
	if err != nil {
		return file{}, err
	}
	loaded := file{path: path}
	// Going through JSON also gives numbers the type that they have in a values file.
	text, err := json.Marshal(valid.Content)
	if err == nil {
		err = json.Unmarshal(text, &loaded)
	}
	problems := []error{err}
	for i := range loaded.Contracts {
		one := &loaded.Contracts[i]
		one.terms, one.line = manifest.Table(manifest.List(valid.Content, "contracts")[i]), valid.LineOf("contracts", i)
		if problem := one.problem(lib); problem != "" {
			problems = append(problems, valid.Errorf([]any{"contracts", i}, "the contract %q %s", one.Name, problem))
		}
	}
	return loaded, errors.Join(problems...)
}

func (p promise) problem(lib *library.Library) string {
	assertions := []string{"can", "cannot", "account", "absent", "namespaced", "finding"}
	if !slices.ContainsFunc(assertions, func(key string) bool { return p.terms[key] != nil }) {
		return "asserts nothing; give it one of " + strings.Join(assertions, ", ")
	}
	rows := 1
	for _, values := range p.Each {
		if rows *= len(values); rows > maxSettings {
			return fmt.Sprintf("has more than %d combinations under each", maxSettings)
		}
	}
	if p.Finding != nil && !slices.Contains(lib.RuleIDs(), p.Finding.Rule) {
		return fmt.Sprintf("names the unknown rule %q%s", p.Finding.Rule, suggest.Hint(p.Finding.Rule, lib.RuleIDs()))
	}
	return ""
}

// settings gives every combination of the table, on top of the contract's values.
func (p promise) settings(common map[string]any) []setting {
	rows := []setting{{values: chart.Overlay(common, p.Values)}}
	for _, key := range slices.Sorted(maps.Keys(p.Each)) {
		var wider []setting
		for _, row := range rows {
			for _, value := range p.Each[key] {
				spelt, _ := json.Marshal(value)
				wider = append(wider, setting{
					values: chart.Overlay(row.values, nested(chart.ParsePath(key), value)),
					words:  append(slices.Clip(row.words), key+"="+string(spelt)),
				})
			}
		}
		rows = wider
	}
	return rows
}

func nested(path chart.Path, value any) map[string]any {
	if len(path) > 1 {
		value = nested(path[1:], value)
	}
	return map[string]any{path[0]: value}
}
