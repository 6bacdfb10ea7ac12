package flux

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
)

const substituteKey = "kustomize.toolkit.fluxcd.io/substitute"

// variables are those of a Kustomization's postBuild.
type variables struct {
	values map[string]string
	// isOpen says that a ConfigMap or Secret with more of them is not in the input.
	isOpen bool
	// assumed words those that were used and whose values are not known.
	assumed map[string]bool
}

func (e *expansion) variablesOf(u *unit) variables {
	v := variables{values: map[string]string{}, assumed: map[string]bool{}}
	for _, reference := range manifest.List(u.spec, "postBuild", "substituteFrom") {
		entries := e.entries(u.reference(reference))
		v.isOpen = v.isOpen || len(entries) == 0
		maps.Copy(v.values, entries)
	}
	for name, value := range manifest.Table(u.spec, "postBuild", "substitute") {
		v.values[name] = manifest.Text(value)
	}
	return v
}

// substitute gives objects as they reach the cluster, with stand-ins for what is encrypted or comes from elsewhere.
func (e *expansion) substitute(u *unit, objects []manifest.Object) ([]manifest.Object, error) {
	v := e.variablesOf(u)
	isOn := len(v.values) > 0 || v.isOpen || manifest.Text(u.spec, "postBuild", "substituteStrategy") == "Always"
	var (
		made     []manifest.Object
		problems []error
	)
	for _, object := range objects {
		if object.Body["sops"] != nil {
			v.assumed[deploy.StandIn+" for what SOPS has encrypted"] = true
		}
		object, err := decrypted(object)
		isDisabled := func(field string) bool {
			return manifest.Text(object.Body, "metadata", field, substituteKey) == "disabled"
		}
		if err == nil && isOn && !isDisabled("labels") && !isDisabled("annotations") {
			object, err = v.fill(object)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("postBuild: the %s %s in %s: %w", object.Kind(), object.Name(), object.File, err))
		} else {
			made = append(made, object)
		}
	}
	u.Assumed = slices.Sorted(maps.Keys(v.assumed))
	return made, errors.Join(problems...)
}

func (v variables) fill(object manifest.Object) (manifest.Object, error) {
	if object.Kind() == "CustomResourceDefinition" {
		return object, nil // No rule reads its long descriptions.
	}
	text, err := yaml.Marshal(object.Body)
	if err != nil || !bytes.Contains(text, []byte("$")) {
		return object, err
	}
	filled, err := envsubst.Eval(string(text), func(name string) (string, bool) { return v.lookup(name, text), true })
	if err != nil {
		return object, err
	}
	// The parser's message could quote a Secret's value.
	parsed, err := manifest.Parse([]byte(filled), object.File)
	if err != nil || len(parsed) != 1 {
		return object, errors.New("it is no valid object once its variables are replaced")
	}
	object.Body, object.Digest = parsed[0].Body, parsed[0].Digest
	return object, nil
}

func (v variables) lookup(name string, text []byte) string {
	value, isSet := v.values[name]
	hasDefault := !isSet && regexp.MustCompile(`\$\{`+regexp.QuoteMeta(name)+`:?[-=]`).Match(text)
	switch {
	case hasDefault && v.isOpen:
		v.assumed["the default of ${"+name+"}"] = true
	case !isSet && v.isOpen, deploy.IsAssumed(value):
		v.assumed["${"+name+"}="+deploy.StandIn] = true
		return deploy.StandIn
	}
	return strings.ReplaceAll(value, "\n", "")
}
