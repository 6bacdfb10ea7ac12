package fix

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/shell"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/chart"
)

// mostTriggers bounds the values that are taken away in turn to see which of them bring a finding.
const mostTriggers = 40

// choice is how a chart is installed: the user's values with those of a finding.
type choice struct {
	values      map[string]any
	isUpgrade   bool
	apiVersions []string
	isElsewhere bool
}

func choiceOf(input source.Input, reproduce string) (choice, error) {
	var under choice
	var given chart.Flags
	flags := pflag.NewFlagSet("reproduce", pflag.ContinueOnError)
	flags.StringArrayVar(&given.Set, "set", nil, "")
	flags.StringArrayVar(&given.SetString, "set-string", nil, "")
	flags.StringArrayVar(&given.SetJSON, "set-json", nil, "")
	flags.StringSliceVar(&under.apiVersions, "api-versions", nil, "")
	flags.BoolVar(&under.isUpgrade, "is-upgrade", false, "")
	words, err := shell.Fields(reproduce, func(string) string { return "" })
	if err == nil {
		err = flags.Parse(words)
	}
	if err == nil {
		under.values, err = given.Given()(chart.Helm4)
	}
	if err != nil {
		return under, fmt.Errorf("repeating %s: %w", reproduce, err)
	}
	under.values = chart.Overlay(input.Values, under.values)
	return under, nil
}

func (c choice) elsewhere() choice {
	c.isElsewhere = true
	return c
}

// trigger is a value, or one element of a list, and the choice that lacks it.
type trigger struct {
	path      chart.Path
	value     any
	isElement bool
	without   choice
}

func (c choice) possibleTriggers() []trigger {
	var triggers []trigger
	var visit func(table map[string]any, at chart.Path)
	visit = func(table map[string]any, at chart.Path) {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			path := append(slices.Clip(at), name)
			switch value := table[name].(type) {
			case map[string]any:
				visit(value, path)
			case []any:
				for i, element := range value {
					triggers = append(triggers, trigger{path, element, true, c.replacing(path, slices.Delete(slices.Clone(value), i, i+1))})
				}
			default:
				triggers = append(triggers, trigger{path, value, false, c.replacing(path, nil)})
			}
		}
	}
	visit(c.values, nil)
	return triggers
}

// defaultSwitches gives the switches that a template's text reads, and that the choice leaves as the chart has them.
func (c choice) defaultSwitches(in *chart.Chart, template string) []trigger {
	var triggers []trigger
	for _, match := range fromValues.FindAllStringSubmatch(template, -1) {
		path := chart.Path(strings.Split(match[1][1:], "."))
		if in == nil || path.In(c.values) != nil || slices.ContainsFunc(triggers, func(known trigger) bool { return known.path.Equal(path) }) {
			continue
		}
		if value, isSwitch := path.In(in.Helm().Values).(bool); isSwitch {
			var flipped any = !value
			for _, name := range slices.Backward(path) {
				flipped = map[string]any{name: flipped}
			}
			without := c
			without.values = chart.Overlay(c.values, flipped.(map[string]any))
			triggers = append(triggers, trigger{path: path, value: value, without: without})
		}
	}
	return triggers
}

// replacing gives a value another list, or leaves it to the chart's default where the list is empty.
func (c choice) replacing(path chart.Path, list []any) choice {
	c.values = maps.Clone(c.values)
	table := c.values
	for _, name := range path[:len(path)-1] {
		table[name] = maps.Clone(table[name].(map[string]any))
		table = table[name].(map[string]any)
	}
	if table[path[len(path)-1]] = list; len(list) == 0 {
		delete(table, path[len(path)-1])
	}
	return c
}

// edited gives the input as it would be with the drafts written.
func (m mender) edited(edited drafts, under choice) (source.Input, error) {
	input := m.input
	if input.Chart == nil {
		return withManifests(input, edited)
	}
	var err error
	input.Values = under.values
	input.Chart, err = input.Chart.Edited(edited.texts(), func(options *chart.Options) {
		options.IsUpgrade = options.IsUpgrade || under.isUpgrade
		options.APIVersions = slices.Concat(options.APIVersions, under.apiVersions)
		if under.isElsewhere {
			options.ReleaseName, options.Namespace = "elsewhere", "somewhere"
		}
	})
	return input, err
}

func withManifests(input source.Input, edited drafts) (source.Input, error) {
	input.Release.Objects = slices.Clone(input.Release.Objects)
	for _, file := range slices.Sorted(maps.Keys(edited)) {
		isFromFile := func(object manifest.Object) bool { return object.File == file }
		if !slices.ContainsFunc(input.Release.Objects, isFromFile) {
			continue
		}
		written, _ := manifest.Parse(edited[file].original, file)
		deployed := slices.DeleteFunc(slices.Clone(input.Release.Objects), func(object manifest.Object) bool { return !isFromFile(object) })
		if !slices.EqualFunc(written, deployed, func(a, b manifest.Object) bool { return a.Digest == b.Digest && b.Application == "" }) {
			return input, fmt.Errorf("%s is not deployed as it is written", file)
		}
		objects, err := manifest.Parse(edited[file].text(), file)
		if err != nil {
			return input, err
		}
		input.Release.Objects = append(slices.DeleteFunc(input.Release.Objects, isFromFile), objects...)
	}
	return input, nil
}
