package argocd

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/reads"
)

// standIn is the name of the cluster that is assumed when no cluster Secret is given, and the value of its labels.
const standIn = deploy.StandIn

// assumption is a field of a generated Application that no cluster Secret supplied.
type assumption struct {
	// path leads from the Application's spec to the field.
	path  []string
	value string
}

var unfilledTag = regexp.MustCompile(`\{\{\s*metadata\.(labels|annotations)\.`)

// isAssumed reports whether text holds a stand-in, or what Argo CD writes for an absent parameter.
func isAssumed(text string) bool {
	return strings.Contains(text, standIn) || strings.Contains(text, "<no value>") || unfilledTag.MatchString(text)
}

func assumptionsIn(body table) []assumption {
	var found []assumption
	leaves(body["spec"], nil, func(path []string, leaf any) {
		text, _ := leaf.(string)
		if path[0] == "destination" && path[len(path)-1] != "namespace" {
			return
		}
		for line := range strings.Lines(text) {
			if isAssumed(line) {
				found = append(found, assumption{path: path, value: strings.TrimSpace(line)})
			}
		}
	})
	return found
}

// assumptions words what was assumed for an Application, less the values that its chart never reads.
func (a *application) assumptions() []any {
	worded := []any{}
	for _, assumed := range a.assumed {
		name, at := assumed.path, slices.Index(assumed.path, "helm")
		switch {
		case at < 0:
		case len(name) > at+2 && name[at+1] == "valuesObject":
			name = name[at+2:]
			if !slices.ContainsFunc(slices.Collect(maps.Values(a.charts)), func(r *reads.Chart) bool { return r.MayRead(name) }) {
				continue
			}
		case len(name) == at+4 && name[at+1] == "parameters":
			name = []string{textAt(a.body["spec"], append(slices.Clone(name[:at+3]), "name"))}
		}
		worded = append(worded, strings.Join(name, ".")+"="+assumed.value)
	}
	if a.declarer.parent != nil {
		worded = append(worded, a.declarer.parent.assumptions()...)
	}
	return worded
}

func textAt(value any, wanted []string) (text string) {
	leaves(value, nil, func(path []string, leaf any) {
		if slices.Equal(path, wanted) {
			text = fmt.Sprint(leaf)
		}
	})
	return text
}

// clusterKey matches metadata.labels.KEY and index .metadata.labels "KEY", and the same for annotations.
var clusterKey = regexp.MustCompile(`metadata\.(labels|annotations)(?:\.([\w./-]+)|\s+"([^"]+)")`)

// clustersFor returns the clusters that an ApplicationSet is expanded for. With no Secret given it makes one up,
// unless the Secret decides which files are deployed.
func clustersFor(spec table, given []cluster) ([]cluster, error) {
	if len(given) > 0 {
		return given, nil
	}
	assumed := cluster{
		name: standIn, server: "https://" + standIn,
		labels: selectedLabels(spec["generators"]), annotations: map[string]string{},
	}
	selects := len(assumed.labels) > 0
	selected := maps.Clone(assumed.labels)
	var decisive []string
	leaves(spec, nil, func(path []string, leaf any) {
		text, _ := leaf.(string)
		for _, match := range clusterKey.FindAllStringSubmatch(text, -1) {
			fields, key := assumed.annotations, match[2]+match[3]
			if match[1] == "labels" {
				fields = assumed.labels
				if _, fixed := selected[key]; fixed && selected[key] != standIn {
					continue
				}
			}
			fields[key] = standIn
			if choosesFiles(path) {
				decisive = append(decisive, key)
			}
		}
	})
	if len(decisive) > 0 {
		slices.Sort(decisive)
		return nil, fmt.Errorf(
			"what it deploys depends on a cluster's %s: pass --cluster a Secret labelled %s=cluster; it reads the labels %v and the annotations %v",
			strings.Join(slices.Compact(decisive), ", "), secretTypeLabel,
			slices.Sorted(maps.Keys(assumed.labels)), slices.Sorted(maps.Keys(assumed.annotations)))
	}
	if !selects && len(assumed.labels)+len(assumed.annotations) == 0 {
		return nil, nil
	}
	if !selects {
		assumed.server = inClusterServer
	}
	return []cluster{assumed}, nil
}

func choosesFiles(path []string) bool {
	return !slices.Contains(path, "valuesObject") && slices.ContainsFunc(path, func(key string) bool {
		return key == "repoURL" || key == "path" || key == "chart" || key == "valueFiles"
	})
}

// selectedLabels returns labels that the selectors of the cluster generators in value ask for.
func selectedLabels(value any) map[string]string {
	labels := map[string]string{}
	for _, generator := range manifest.List(value) {
		selector := manifest.Table(generator, "clusters", "selector")
		for _, term := range manifest.List(selector, "matchExpressions") {
			if values := manifest.List(term, "values"); manifest.Text(term, "operator") == "In" && len(values) > 0 {
				labels[manifest.Text(term, "key")] = fmt.Sprint(values[0])
			} else if manifest.Text(term, "operator") == "Exists" {
				labels[manifest.Text(term, "key")] = standIn
			}
			labels[secretTypeLabel] = "cluster"
		}
		maps.Copy(labels, stringMap(manifest.Table(selector, "matchLabels")))
		maps.Copy(labels, selectedLabels(manifest.Field(generator, "matrix", "generators")))
		maps.Copy(labels, selectedLabels(manifest.Field(generator, "merge", "generators")))
	}
	return labels
}
