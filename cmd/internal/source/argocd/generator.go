package argocd

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
)

// maxApplications bounds one ApplicationSet, whose matrices multiply.
const maxApplications = 10_000

// generation is the expansion of one ApplicationSet.
type generation struct {
	*style

	repositories repositories
	clusters     []cluster
	// passOver reports a link that a directory generator matches.
	passOver func(link string)
}

// params runs a generator. outer holds the parameters of the generator before it in a matrix.
func (g generation) params(generator, outer table) ([]table, error) {
	kind, spec, err := kindOf(generator)
	if err != nil {
		return nil, err
	}
	if spec, err = g.interpolate(kind, spec, outer); err != nil {
		return nil, fmt.Errorf("%s generator: %w", kind, err)
	}
	var sets []table
	switch kind {
	case "list":
		sets, err = g.list(spec)
	case "git":
		sets, err = g.git(spec, outer)
	case "clusters":
		sets, err = g.clusterParams(spec, outer)
	case "matrix":
		sets, err = g.matrix(spec, outer)
	case "merge":
		sets, err = g.merge(spec, outer)
	case "scmProvider", "pullRequest", "clusterDecisionResource", "plugin":
		err = deploy.NotFollowedError("it asks a live service")
	default:
		err = errors.New("no such generator")
	}
	if err != nil {
		return nil, fmt.Errorf("%s generator: %w", kind, err)
	}
	return selectParams(sets, manifest.Table(generator, "selector"))
}

func kindOf(generator table) (string, table, error) {
	kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(generator)), func(key string) bool {
		return key == "selector" || generator[key] == nil
	})
	if len(kinds) != 1 {
		return "", nil, fmt.Errorf("a generator must be of one kind, not %v", kinds)
	}
	return kinds[0], manifest.Table(generator, kinds[0]), nil
}

// interpolate fills outer parameters into a generator. Its values wait for its own parameters,
// and its children for their turn.
func (g generation) interpolate(kind string, spec, outer table) (table, error) {
	if len(outer) == 0 || kind == "matrix" || kind == "merge" {
		return spec, nil
	}
	now := maps.Clone(spec)
	delete(now, "values")
	delete(now, "template")
	filled, err := g.fillTable(now, outer)
	return overlay(spec, filled), err
}

// withValues adds a generator's `values`, which are templates over its other parameters.
func (g generation) withValues(params, spec, outer table) (table, error) {
	values := manifest.Table(spec, "values")
	if len(values) == 0 {
		return params, nil
	}
	filled, err := g.fillTable(values, overlay(params, outer))
	if err != nil {
		return nil, fmt.Errorf("values: %w", err)
	}
	return overlay(params, g.shape(table{"values": filled})), nil
}

// shape gives parameters the form that the template language reads: nested, or flat with dotted keys.
func (g generation) shape(params table) table {
	if g.goTemplate {
		return params
	}
	return flatten(params)
}

func flatten(params table) table {
	flat := table{}
	leaves(params, nil, func(path []string, leaf any) { flat[strings.Join(path, ".")] = fmt.Sprint(leaf) })
	return flat
}

func (g generation) list(spec table) ([]table, error) {
	more, err := fromYAML[[]any](manifest.Text(spec, "elementsYaml"))
	if err != nil {
		return nil, fmt.Errorf("elementsYaml: %w", err)
	}
	var sets []table
	for i, element := range slices.Concat(manifest.List(spec, "elements"), more) {
		params, isTable := element.(table)
		if !isTable {
			return nil, fmt.Errorf("element %d is not a mapping", i+1)
		}
		sets = append(sets, g.shape(params))
	}
	return sets, nil
}

func (g generation) matrix(spec, outer table) ([]table, error) {
	children := manifest.List(spec, "generators")
	if len(children) != 2 {
		return nil, fmt.Errorf("it takes two generators, not %d", len(children))
	}
	firsts, err := g.params(manifest.Table(children[0]), outer)
	if err != nil {
		return nil, err
	}
	var sets []table
	for _, first := range firsts {
		seconds, err := g.params(manifest.Table(children[1]), overlay(first, outer))
		if err != nil {
			return nil, err
		}
		for _, second := range seconds {
			if key, clash := clashingKey(first, second, g.goTemplate); clash {
				return nil, fmt.Errorf("its two generators give %s different values", key)
			}
			sets = append(sets, overlay(second, first))
		}
		if len(sets) > maxApplications {
			return nil, fmt.Errorf("it makes more than %d Applications", maxApplications)
		}
	}
	return sets, nil
}

// clashingKey finds a parameter on which two generators disagree. With Go templates the first one wins.
func clashingKey(first, second table, goTemplate bool) (string, bool) {
	if goTemplate {
		return "", false
	}
	for _, key := range slices.Sorted(maps.Keys(first)) {
		if other, shared := second[key]; shared && other != first[key] {
			return key, true
		}
	}
	return "", false
}

func (g generation) merge(spec, outer table) ([]table, error) {
	children, keys := manifest.List(spec, "generators"), stringList(manifest.List(spec, "mergeKeys"))
	if len(children) < 2 || len(keys) == 0 {
		return nil, errors.New("it takes mergeKeys and at least two generators")
	}
	var merged []table
	position := map[string]int{}
	for i, child := range children {
		sets, err := g.params(manifest.Table(child), outer)
		if err != nil {
			return nil, err
		}
		seen := map[string]bool{}
		for _, params := range sets {
			key := mergeKey(params, keys)
			if seen[key] {
				return nil, fmt.Errorf("generator %d gives %s twice", i+1, key)
			}
			seen[key] = true
			if i == 0 {
				position[key] = len(merged)
				merged = append(merged, params)
			} else if at, inBase := position[key]; inBase {
				merged[at] = overlay(merged[at], params)
			}
		}
	}
	return merged, nil
}

func mergeKey(params table, keys []string) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		parts[i] = fmt.Sprintf("%s=%v", key, params[key])
	}
	return strings.Join(parts, ", ")
}

// selectParams applies a generator's post selector.
func selectParams(sets []table, selector table) ([]table, error) {
	if selector == nil {
		return sets, nil
	}
	matches, err := matcher(selector)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(sets, func(params table) bool { return !matches(stringMap(flatten(params))) }), nil
}

// matcher compiles a label selector. Unlike Kubernetes, Argo CD lets any text be a value, such as a URL.
func matcher(fields table) (func(labels.Set) bool, error) {
	var selector metav1.LabelSelector
	if err := decode(fields, &selector); err != nil {
		return nil, fmt.Errorf("selector: %w", err)
	}
	terms := selector.MatchExpressions
	for key, value := range selector.MatchLabels {
		terms = append(terms, metav1.LabelSelectorRequirement{Key: key, Operator: "In", Values: []string{value}})
	}
	for _, term := range terms {
		if !slices.Contains([]metav1.LabelSelectorOperator{"In", "NotIn", "Exists", "DoesNotExist"}, term.Operator) {
			return nil, fmt.Errorf("selector: unknown operator %q", term.Operator)
		}
	}
	return func(set labels.Set) bool {
		return !slices.ContainsFunc(terms, func(term metav1.LabelSelectorRequirement) bool {
			value, present := set[term.Key]
			if term.Operator == "In" || term.Operator == "NotIn" {
				present = present && slices.Contains(term.Values, value)
			}
			return present != (term.Operator == "In" || term.Operator == "Exists")
		})
	}, nil
}

// decode reads JSON values into a typed structure.
func decode(value, into any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
