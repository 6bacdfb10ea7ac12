package flux

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"helm.sh/helm/v3/pkg/strvals"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
)

// valuesOf merges a HelmRelease's values, weakest first: valuesFrom, values, and the entries of valuesFrom that have a targetPath.
func (e *expansion) valuesOf(u *unit) (map[string]any, error) {
	values := map[string]any{}
	text, _ := json.Marshal(u.spec["values"]) // A body holds JSON values.
	inline, err := parseValues(string(text))
	if err != nil {
		return nil, fmt.Errorf("values: %w", err)
	}
	if u.parent == nil {
		inline = manifest.Table(deploy.Rewrite(inline, hideVariables))
	}
	var targeted []any
	for _, reference := range manifest.List(u.spec, "valuesFrom") {
		if manifest.Text(reference, "targetPath") != "" {
			targeted = append(targeted, reference)
		} else if values, err = e.mergeFrom(u, reference, values); err != nil {
			return nil, err
		}
	}
	values = chart.Overlay(values, inline)
	for _, reference := range targeted {
		if err := e.setFrom(u, reference, values); err != nil {
			return nil, err
		}
	}
	return chart.Overlay(values, e.Values), nil
}

// valuesFiles gives what the source controller writes over the chart's values.yaml, or nil.
func (l located) valuesFiles(u *unit) (values map[string]any, err error) {
	for _, name := range manifest.List(l.spec, "valuesFiles") {
		var (
			text  []byte
			layer map[string]any
		)
		file, err := l.source.file(manifest.Text(name))
		if err == nil {
			u.Consume(file)
			text, err = document.ReadRegular(file)
		}
		if errors.Is(err, fs.ErrNotExist) && manifest.Field(l.spec, "ignoreMissingValuesFiles") == true {
			continue
		}
		if err == nil {
			layer, err = parseValues(string(text))
		}
		if err != nil {
			return nil, fmt.Errorf("valuesFiles: %w", err)
		}
		values = chart.Overlay(values, layer)
	}
	return values, nil
}

// parseValues also reads a file in which SOPS has encrypted the values and left the keys.
func parseValues(text string) (map[string]any, error) {
	values, err := chart.Helm4.ParseValues([]byte(text))
	if strings.Contains(text, ciphertext) {
		delete(values, "sops")
	}
	return manifest.Table(deploy.Rewrite(values, hideCiphertext)), err
}

var variable = regexp.MustCompile(`\$\{\w+(:?[-=][^}]*)?\}`)

// hideVariables serves a HelmRelease that is checked without the Kustomization that would fill them in.
func hideVariables(text string) any { return variable.ReplaceAllLiteralString(text, deploy.StandIn) }

// valueAt gives the text that an entry of valuesFrom refers to: a stand-in if it is not to be seen, or "" if it does not exist.
func (e *expansion) valueAt(u *unit, reference any) (string, error) {
	at, name := u.reference(reference), cmp.Or(manifest.Text(reference, "valuesKey"), "values.yaml")
	entries := e.entries(at)
	text, hasKey := entries[name]
	switch {
	case len(entries) == 0 && manifest.Field(reference, "optional") == true && !e.mayBeMade(at):
		u.Assumed = append(u.Assumed, "no "+at.String())
		return "", nil
	case len(entries) == 0:
		return deploy.StandIn, nil
	case !hasKey && manifest.Field(reference, "optional") == true:
		return "", nil
	case !hasKey:
		return "", fmt.Errorf("valuesFrom: the %s has no key %s", at, name)
	default:
		return text, nil
	}
}

// mayBeMade reports whether an object such as an ExternalSecret or a SealedSecret stands for an absent one.
func (e *expansion) mayBeMade(at key) bool {
	for other, object := range e.known {
		if other.namespace == at.namespace && strings.HasSuffix(other.kind, at.kind) &&
			(other.name == at.name || manifest.Text(object.Body, "spec", "target", "name") == at.name) {
			return true
		}
	}
	return false
}

func (e *expansion) mergeFrom(u *unit, reference any, values map[string]any) (map[string]any, error) {
	text, err := e.valueAt(u, reference)
	if err != nil {
		return nil, err
	}
	layer, err := parseValues(text)
	switch {
	// SOPS keeps a file that it does not parse under the one key "data".
	case text == deploy.StandIn, len(layer) == 1 && layer["data"] == deploy.StandIn:
		u.Doubt(fmt.Sprintf("the values in the %s, which are encrypted or not in the input", u.reference(reference)))
		return values, nil
	case err != nil:
		return nil, fmt.Errorf("valuesFrom: the %s: %w", u.reference(reference), err)
	default:
		return chart.Overlay(values, layer), nil
	}
}

// setFrom sets one value as --set does. One in quotes stays text.
func (e *expansion) setFrom(u *unit, reference any, values map[string]any) error {
	text, err := e.valueAt(u, reference)
	if err != nil || text == "" {
		return err
	}
	set, target := strvals.ParseInto, manifest.Text(reference, "targetPath")
	if manifest.Field(reference, "literal") == true {
		set = strvals.ParseLiteralInto
	} else if quote := text[:1]; strings.ContainsAny(quote, `"'`) && strings.HasSuffix(text, quote) {
		set, text = strvals.ParseIntoString, strings.Trim(text, quote)
	}
	// Helm's message would quote the value.
	if set(target+"="+text, values) != nil {
		return fmt.Errorf("valuesFrom: the value in the %s cannot be set at %s", u.reference(reference), target)
	}
	return nil
}
