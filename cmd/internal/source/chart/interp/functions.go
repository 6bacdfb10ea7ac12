package interp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"
)

var (
	functionTable map[string]*function
	// helm3Names and helm4Names tell the parser which functions exist.
	helm3Names, helm4Names map[string]any
	buildTable             sync.Once
)

// functions returns every function that helm offers to templates.
func functions() map[string]*function {
	buildTable.Do(func() {
		functionTable, helm4Names = newFunctions(), map[string]any{"and": true, "or": true}
		for name := range functionTable {
			helm4Names[name] = true
		}
		helm3Names = maps.Clone(helm4Names)
		for name := range helm4Functions() {
			delete(helm3Names, name)
		}
	})
	return functionTable
}

func functionNames() (ofHelm3, ofHelm4 map[string]any) {
	functions()
	return helm3Names, helm4Names
}

func newFunctions() map[string]*function {
	library := sprig.GenericFuncMap()
	delete(library, "env")
	delete(library, "expandenv")
	maps.Copy(library, map[string]any{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
		"getHostByName": func(string) string { return "" },
		"keys":          sortedKeys, "values": sortedValues,
	})
	maps.Copy(library, encodings())
	maps.Copy(library, helm4Functions())
	maps.Copy(library, fixedSecrets())
	maps.Copy(library, fixedClock())
	rememberResults(library)

	table := map[string]*function{}
	for name, plain := range library {
		table[name] = &function{plain: plain, observe: observerOf(name), growth: growthOf(name)}
	}
	for name, native := range map[string]func(*run, []value) value{
		"not": not, "len": length, "index": index, "eq": equalsAny, "ne": differs, "call": callValue,
		"include": include, "tpl": tpl, "required": required, "fail": fail, "lookup": lookup,
		"dict": dict, "get": get, "hasKey": hasKey, "toYaml": toYAMLOnce,
		"deepCopy": deepCopy, "mustDeepCopy": deepCopy,
	} {
		table[name] = &function{native: native}
	}
	table["lt"] = ordering("lt", func(order int) bool { return order < 0 })
	table["le"] = ordering("le", func(order int) bool { return order <= 0 })
	table["gt"] = ordering("gt", func(order int) bool { return order > 0 })
	table["ge"] = ordering("ge", func(order int) bool { return order >= 0 })
	maps.Copy(table, seededFunctions())
	return table
}

func callValue(r *run, _ []value) value {
	r.stop(Broken, "call needs a function, and a chart's data holds none")
	return value{}
}

func include(r *run, args []value) value {
	r.expect("include", args, 2)
	r.printed = value{}
	out := r.capture(r.find(r.text("include", args[0])), unboxed(args[1]))
	result := value{v: out.text.String(), lines: out.sourceLines()}
	// A helper that only hands on one value stands for that value.
	if r.printed.key != nil && r.printed.v == strings.TrimSpace(out.text.String()) {
		result.key = r.printed.key
	}
	return result
}

func tpl(r *run, args []value) value {
	r.expect("tpl", args, 2)
	text := r.text("tpl", args[0])
	r.work(len(text) / bytesPerStep)
	if !strings.Contains(text, "{{") {
		return value{v: strings.ReplaceAll(text, noValue, ""), key: args[0].key}
	}
	r.note(args[0].key, Printed)
	r.afford(float64(len(text)) * parsedGrowth)
	snippet, err := r.Set.snippet(text)
	if err != nil {
		r.stop(Broken, "tpl cannot parse its text: line%s", quotedText.ReplaceAllString(err.Error(), `"…"`))
	}
	if snippet.Helm3Error != nil && !r.Helm4 {
		r.stop(NeedsHelm4, "%s", snippet.Helm3Error.Message)
	}
	r.snippets = append(r.snippets, snippet)
	out := r.capture(snippet.bodies[snippetName], unboxed(args[1]))
	r.snippets = r.snippets[:len(r.snippets)-1]
	return value{v: strings.ReplaceAll(out.text.String(), noValue, ""), key: args[0].key, lines: out.sourceLines()}
}

func unboxed(v value) value {
	v.v, v.form = v.argument(), plain
	return v
}

func required(r *run, args []value) value {
	r.expect("required", args, 2)
	message := r.text("required", args[0])
	if text, isText := args[1].v.(string); args[1].v == nil || isText && text == "" {
		if args[1].key != nil {
			r.lastRead = args[1].key
		}
		r.stop(Required, "%s", message)
	}
	return unboxed(args[1])
}

func fail(r *run, args []value) value {
	r.expect("fail", args, 1)
	r.stop(Failed, "%s", r.text("fail", args[0]))
	return value{}
}

func lookup(r *run, args []value) value {
	r.expect("lookup", args, 4)
	r.consume(args)
	text := func(i int) string { return r.text("lookup", args[i]) }
	question := Lookup{text(0), text(1), text(2), text(3)}
	r.work(len(r.trace.Lookups))
	if !slices.Contains(r.trace.Lookups, question) {
		r.trace.Lookups = append(r.trace.Lookups, question)
	}
	found := r.Lookup(question)
	r.readWhole(found)
	return value{v: found}
}

func dict(r *run, args []value) value {
	table := make(map[string]any, len(args)/2)
	for pair := range slices.Chunk(args, 2) {
		name, ok := pair[0].v.(string)
		if !ok {
			r.consume(pair[:1])
			name = fmt.Sprint(pair[0].v)
		}
		table[name] = ""
		if len(pair) == 2 {
			table[name] = pair[1].argument()
			r.store(table, name, pair[1])
		}
	}
	r.afford(float64(tableBytes + entryBytes*len(table)))
	return value{v: table}
}

func get(r *run, args []value) value {
	found, present := r.optionalEntry("get", args)
	if !present {
		found.v = ""
	}
	return unboxed(found)
}

func hasKey(r *run, args []value) value {
	_, present := r.optionalEntry("hasKey", args)
	return value{v: present}
}

func (r *run) optionalEntry(function string, args []value) (value, bool) {
	r.expect(function, args, 2)
	table, ok := asTable(args[0].v)
	if !ok && (args[0].v != nil || args[0].form == boxed) {
		r.wrongType(function, args[0], "a mapping")
	}
	name := r.text(function, args[1])
	_, present := table[name]
	return r.entry(args[0], table, name), present
}

func deepCopy(r *run, args []value) value {
	r.expect("deepCopy", args, 1)
	if args[0].v == nil {
		r.wrongType("deepCopy", args[0], "a value")
	}
	r.afford(float64(r.readWhole(args[0].v).bytes))
	return r.adopt(value{v: Copy(args[0].argument()), key: args[0].key})
}

// sortedKeys and sortedValues fix an order where sprig leaves it to chance.
func sortedKeys(tables ...map[string]any) []string {
	names := []string{}
	for _, table := range tables {
		names = append(names, slices.Sorted(maps.Keys(table))...)
	}
	return names
}

func sortedValues(table map[string]any) []any {
	values := []any{}
	for _, name := range sortedKeys(table) {
		values = append(values, table[name])
	}
	return values
}

// rememberResults spares the version checks that charts repeat on every render.
func rememberResults(library map[string]any) {
	type answer struct {
		holds bool
		err   error
	}
	var answers sync.Map
	compare := library["semverCompare"].(func(string, string) (bool, error))
	library["semverCompare"] = func(constraint, version string) (bool, error) {
		known, ok := answers.Load([2]string{constraint, version})
		if !ok {
			holds, err := compare(constraint, version)
			known, _ = answers.LoadOrStore([2]string{constraint, version}, answer{holds, err})
		}
		return known.(answer).holds, known.(answer).err
	}
}
