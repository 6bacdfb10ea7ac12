package argocd

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// table is a JSON mapping: an Argo CD object or a part of one, a generator's parameters, or Helm values.
type table = map[string]any

// overlay returns base with top laid over it, mapping by mapping. Neither is changed.
func overlay(base, top table) table {
	merged := make(table, len(base)+len(top))
	maps.Copy(merged, base)
	for key, value := range top {
		below, belowIsTable := merged[key].(table)
		if above, aboveIsTable := value.(table); aboveIsTable && belowIsTable {
			value = overlay(below, above)
		}
		merged[key] = value
	}
	return merged
}

// mergePatch is overlay, except that a null removes its key.
func mergePatch(base, patch table) table {
	merged := overlay(base, nil)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case table:
			below, _ := merged[key].(table)
			merged[key] = mergePatch(below, value)
		default:
			merged[key] = value
		}
	}
	return merged
}

// withoutBlanks drops what Argo CD's typed structures would take for unset.
func withoutBlanks(fields table) table {
	kept := table{}
	for key, value := range fields {
		if inner, isTable := value.(table); isTable {
			kept[key] = withoutBlanks(inner)
		} else if value != nil && value != "" {
			kept[key] = value
		}
	}
	return kept
}

// leaves visits each scalar of value with its path of keys and indexes, in a fixed order.
func leaves(value any, path []string, visit func(path []string, leaf any)) {
	switch value := value.(type) {
	case table:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			leaves(value[key], append(slices.Clip(path), key), visit)
		}
	case map[string]string:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			visit(append(slices.Clip(path), key), value[key])
		}
	case []any:
		for i, item := range value {
			leaves(item, append(slices.Clip(path), strconv.Itoa(i)), visit)
		}
	default:
		visit(path, value)
	}
}

// stringMap returns a mapping of scalars as text.
func stringMap(fields table) map[string]string {
	texts := make(map[string]string, len(fields))
	for key, value := range fields {
		texts[key] = fmt.Sprint(value)
	}
	return texts
}

// stringList returns a list of scalars as text.
func stringList(items []any) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return texts
}
