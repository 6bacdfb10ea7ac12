package derive_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/derive/table"
)

// asked is a fixture's request for an object of some name, with the condition that it must be given.
var asked = regexp.MustCompile(`"(\w+)"\).*// when (.*)`)

// TestConditions reads the program in the folder app of each archive, which may use the packages in libraries.txt.
func TestConditions(t *testing.T) {
	archives, _ := filepath.Glob("testdata/conditions/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			folder, _ := unpack(t, path, "testdata/conditions/libraries.txt")
			found, err := derive.Read(t.Context(), []string{filepath.Join(folder, "app")}, derive.Options{})
			if err != nil || len(found.Unread)+len(found.Unresolved) > 0 {
				t.Fatal(err, found.Unread, found.Unresolved)
			}
			text, err := os.ReadFile(path)
			must(t, err)
			got, wanted := conditionsByName(table.Of(found, "source")), asked.FindAllStringSubmatch(string(text), -1)
			if len(wanted) == 0 {
				t.Fatal("the archive wants nothing")
			}
			for _, match := range wanted {
				if when := cmp.Or(strings.Join(got[match[1]], "; "), "never"); when != match[2] {
					t.Errorf("%s:\n got %s\nwant %s", match[1], when, match[2])
				}
			}
		})
	}
}

// conditionsByName spells each case, such as "!--a on & $B equals x | --c given (data) @$NAMESPACE".
func conditionsByName(program table.Table) map[string][]string {
	conditions := map[string][]string{}
	for _, one := range program.Cases {
		var ways []string
		for _, way := range one.Ways {
			ways = append(ways, spellWay(way, program.Tests))
		}
		slices.Sort(ways)
		for _, row := range one.Rows {
			when := strings.Join(ways, " | ")
			if one.Doubt != "" {
				when += " (" + one.Doubt + ")"
			}
			if row.Told != nil {
				when += " @" + strings.Join(row.Told.Keys, " ")
			} else if row.In != "shop" {
				when += " @" + row.In
			}
			conditions[row.Name] = append(conditions[row.Name], when)
			slices.Sort(conditions[row.Name])
		}
	}
	return conditions
}

func spellWay(way []int, tests []table.Test) string {
	var clauses []string
	for _, number := range way {
		test := tests[max(number, -number)-1]
		clause := strings.Join(strings.Fields(strings.Join(slices.Concat([]string{test.File}, test.Keys, []string{string(test.Check), test.Text}), " ")), " ")
		if number < 0 {
			clause = "!" + clause
		}
		clauses = append(clauses, clause)
	}
	slices.Sort(clauses)
	return cmp.Or(strings.Join(clauses, " & "), "always")
}
