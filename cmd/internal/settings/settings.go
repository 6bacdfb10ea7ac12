// Package settings finds and reads .scopecheck.yaml.
package settings

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/library"
	"scopecheck/cmd/internal/manifest"
	"scopecheck/cmd/internal/source/checkout"
	"scopecheck/cmd/internal/suggest"
	"scopecheck/cmd/internal/validate"
	"scopecheck/schema"
)

// FileName is the settings' name wherever they are looked for.
const FileName = ".scopecheck.yaml"

// Settings is a valid settings file. The zero value stands for none.
type Settings struct {
	validate.File
	// Found marks settings that the user did not name. They are trusted no more than the input beside them.
	Found bool
}

// For reads the settings for an input: the named file, else those in the input's own folder, else those
// in the working directory, else none.
func For(input, named string, lib *library.Library) (Settings, error) {
	if named != "" {
		return Load(named, lib)
	}
	for _, folder := range []string{input, "."} {
		path := filepath.Join(folder, FileName)
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if err := checkout.Around(folder).Admit(path); err != nil {
			return Settings{}, err
		}
		settings, err := Load(path, lib)
		settings.Found = true
		return settings, err
	}
	return Settings{}, nil
}

// Load reads the settings at a path. The rules and groups that they name must be in the library.
func Load(path string, lib *library.Library) (Settings, error) {
	file, err := validate.Read(path, schema.Settings)
	if err != nil {
		return Settings{}, err
	}
	settings := Settings{File: file}
	return settings, settings.checkNames(lib)
}

// Decode fills a Go value from a top-level key. It leaves the value alone where the key is absent.
func (s Settings) Decode(key string, into any) error {
	text, err := json.Marshal(s.Content[key])
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		return s.Errorf([]any{key}, "%s: %v", key, err)
	}
	return nil
}

// Namespace is the namespace that the settings give, or "".
func (s Settings) Namespace() string { return manifest.Text(s.Content, "namespace") }

func (s Settings) checkNames(lib *library.Library) error {
	var rules, groups []string
	for _, rule := range lib.Rules() {
		rules, groups = append(rules, rule.ID), append(groups, rule.Group)
	}
	var problems []error
	check := func(what, name string, known []string, path ...any) {
		if !slices.Contains(known, name) {
			problems = append(problems, s.Errorf(path, "unknown %s %q%s", what, name, suggest.Hint(name, known)))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(manifest.Table(s.Content, "levels"))) {
		check("rule", id, rules, "levels", id)
	}
	for _, group := range slices.Sorted(maps.Keys(manifest.Table(s.Content, "groups"))) {
		check("group", group, groups, "groups", group)
	}
	for i, waiver := range manifest.List(s.Content, "waivers") {
		check("rule", manifest.Text(waiver, "rule"), rules, "waivers", i, "rule")
	}
	return errors.Join(problems...)
}
