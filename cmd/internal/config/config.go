// Package config reads and validates .scopecheck.yaml.
package config

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"scopecheck/cmd/internal/config/suggest"
	"scopecheck/cmd/internal/config/validate"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/schema"
)

// FileName is the settings' usual name.
const FileName = ".scopecheck.yaml"

// FileNames adds the other spelling.
var FileNames = []string{FileName, ".scopecheck.yml"}

// Settings is a valid settings file. The zero value stands for none.
type Settings struct {
	validate.File
	// Found marks settings that the user did not name. They are trusted no more than the input beside them.
	Found bool
}

// Names are the rules and groups that settings may name.
type Names struct {
	Rules, Groups []string
}

// Load reads the settings at a path.
func Load(path string, known Names) (Settings, error) {
	file, err := validate.Read(path, schema.Settings)
	if err != nil {
		return Settings{}, err
	}
	settings := Settings{File: file}
	return settings, settings.checkNames(known)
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

func (s Settings) checkNames(names Names) error {
	var problems []error
	check := func(what, name string, known []string, path ...any) {
		if !slices.Contains(known, name) {
			problems = append(problems, s.Errorf(path, "unknown %s %q%s", what, name, suggest.Hint(name, known)))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(manifest.Table(s.Content, "levels"))) {
		check("rule", id, names.Rules, "levels", id)
	}
	for _, group := range slices.Sorted(maps.Keys(manifest.Table(s.Content, "groups"))) {
		check("group", group, names.Groups, "groups", group)
	}
	for i, waiver := range manifest.List(s.Content, "waivers") {
		check("rule", manifest.Text(waiver, "rule"), names.Rules, "waivers", i, "rule")
	}
	return errors.Join(problems...)
}
