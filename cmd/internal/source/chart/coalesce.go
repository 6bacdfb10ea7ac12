package chart

import (
	"fmt"
	"slices"

	helm "helm.sh/helm/v3/pkg/chart"

	"scopecheck/cmd/internal/source/chart/interp"
)

const (
	globalKey = "global"
	tagsKey   = "tags"
)

// coalesce completes values, in place, with the defaults of a chart and its subcharts. It gives what
// chartutil.CoalesceValues gives, which copies by reflection and would take most of a render's time.
func coalesce(chart *helm.Chart, values map[string]any, dropsNulls bool) error {
	addDefaults(chart, values, dropsNulls)
	for _, subchart := range chart.Dependencies() {
		if _, isGiven := values[subchart.Name()]; !isGiven {
			values[subchart.Name()] = map[string]any{}
		}
		own, ok := values[subchart.Name()].(map[string]any)
		if !ok {
			return fmt.Errorf("the values of the subchart %s are not a mapping", subchart.Name())
		}
		handDownGlobals(values, own)
		if err := coalesce(subchart, own, dropsNulls); err != nil {
			return err
		}
	}
	return nil
}

// addDefaults adds one chart's defaults. Helm 4 drops those that are null.
func addDefaults(chart *helm.Chart, values map[string]any, dropsNulls bool) {
	for name, preset := range chart.Values {
		given, isGiven := values[name]
		// A null is kept for a subchart, whose own default it has yet to remove.
		keepsNulls := isGiven && slices.ContainsFunc(chart.Dependencies(), func(subchart *helm.Chart) bool { return subchart.Name() == name })
		if dropsNulls && !keepsNulls {
			preset = withoutNulls(preset)
		}
		switch {
		case !isGiven && preset == nil && dropsNulls:
		case !isGiven:
			values[name] = interp.Copy(preset)
		case given == nil:
			delete(values, name)
		default:
			complete(given, preset, keepsNulls)
		}
	}
}

// withoutNulls looks into mappings, but not into lists.
func withoutNulls(preset any) any {
	table, isTable := preset.(map[string]any)
	if !isTable {
		return preset
	}
	kept := make(map[string]any, len(table))
	for name, entry := range table {
		if entry != nil {
			kept[name] = withoutNulls(entry)
		}
	}
	return kept
}

// complete adds to one mapping what only the other has. A null removes the entry that it stands over.
func complete(given, preset any, keepNulls bool) {
	table, isTable := given.(map[string]any)
	presets, _ := preset.(map[string]any)
	if !isTable {
		return
	}
	for name, preset := range presets {
		entry, isGiven := table[name]
		switch {
		case !isGiven:
			table[name] = interp.Copy(preset)
		case entry == nil && preset != nil && !keepNulls:
			delete(table, name)
		default:
			complete(entry, preset, keepNulls)
		}
	}
}

func handDownGlobals(parent, subchart map[string]any) {
	inherited, parentFits := globalsOf(parent)
	own, subchartFits := globalsOf(subchart)
	if !parentFits || !subchartFits {
		return
	}
	for name, global := range inherited {
		existing, exists := own[name]
		_, isTable := global.(map[string]any)
		if _, existingIsTable := existing.(map[string]any); !exists || isTable == existingIsTable {
			own[name] = interp.Copy(global)
			complete(own[name], existing, true)
		}
	}
	subchart[globalKey] = own
}

func globalsOf(values map[string]any) (globals map[string]any, isTable bool) {
	if _, present := values[globalKey]; !present {
		return map[string]any{}, true
	}
	globals, isTable = values[globalKey].(map[string]any)
	return globals, isTable
}
