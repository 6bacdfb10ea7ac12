package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"
)

// expectKept is the command `keeps FILE`: the last report has every key and fingerprint of that earlier one.
func expectKept(script *testscript.TestScript, negated bool, arguments []string) {
	if negated || len(arguments) != 1 {
		script.Fatalf("usage: keeps FILE")
	}
	promised := func(file string) map[string]bool {
		var report any
		script.Check(json.Unmarshal([]byte(script.ReadFile(file)), &report))
		found := map[string]bool{}
		addPromised(found, "", report)
		return found
	}
	now := promised("stdout")
	for _, each := range slices.Sorted(maps.Keys(promised(arguments[0]))) {
		if !now[each] {
			script.Fatalf("the report has lost %s", each)
		}
	}
}

func addPromised(found map[string]bool, path string, value any) {
	found[fmt.Sprintf("%s (%T)", path, value)] = true
	switch parent := value.(type) {
	case []any:
		for _, child := range parent {
			addPromised(found, path+"[]", child)
		}
	case map[string]any:
		if fingerprint, isFinding := parent["fingerprint"]; isFinding {
			found[fmt.Sprint(path, " ", parent["rule"], " ", fingerprint)] = true
		}
		for key, child := range parent {
			addPromised(found, path+"."+key, child)
		}
	}
}
