package interp

import (
	"slices"

	"helm.sh/helm/v3/pkg/chartutil"
)

// observerOf says how a function uses its arguments, where that is more telling than "all of them".
func observerOf(name string) func(r *run, args []value) *Key {
	switch name {
	case "toString", "lower", "upper", "trim", "trimAll", "trimSuffix", "trimPrefix", "trunc", "title", "nospace",
		"int", "int64", "float64", "atoi", "uniq", "mustUniq", "compact", "sortAlpha", "toStrings", "first", "last":
		return passesLast
	case "toJson", "mustToJson", "toRawJson", "toPrettyJson", "toYamlPretty", "mustToYaml", "indent", "nindent":
		return encodes
	case "fromYaml", "fromYamlArray", "fromJson", "mustFromJson", "fromJsonArray":
		return passesLast
	case "pluck":
		return plucks
	case "omit", "pick", "without", "append", "prepend":
		return passesFirst
	case "default":
		return func(r *run, args []value) *Key { return r.firstFilled(args[len(args)-1], args[0]) }
	case "coalesce":
		return func(r *run, args []value) *Key { return r.firstFilled(args...) }
	case "empty", "all", "any":
		return testsAll
	case "ternary":
		return chooses
	case "list", "tuple", "kindIs", "kindOf", "typeIs", "typeOf", "typeIsLike":
		return func(*run, []value) *Key { return nil }
	case "concat":
		return concatenates
	case "has", "mustHas":
		return searches
	case "contains", "hasPrefix", "hasSuffix":
		return func(r *run, args []value) *Key { r.readAll(args); return nil }
	case "dig":
		return digs
	case "set", "unset":
		return assigns
	case "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite":
		return merges
	default:
		return nil
	}
}

func passesLast(r *run, args []value) *Key {
	r.readAll(args)
	last := args[len(args)-1]
	return last.key
}

// encodes lets the text stand for the value, so that the trace goes on where a template decodes it again.
func encodes(r *run, args []value) *Key {
	r.consume(args)
	return args[len(args)-1].key
}

// plucks lets the list stand for the entry that decides its first element.
func plucks(r *run, args []value) *Key {
	name, _ := args[0].v.(string)
	r.consume(args[:1])
	var key *Key
	found := false
	for _, holder := range args[1:] {
		table, _ := asTable(holder.v)
		entry := r.entry(holder, table, name)
		_, has := table[name]
		if !found && entry.key.inValues() && (has || key == nil) {
			key = entry.key
		}
		found = found || has
	}
	return key
}

func passesFirst(r *run, args []value) *Key {
	r.consume(args[1:])
	r.readAll(args[:1])
	return args[0].key
}

// firstFilled returns the key of the first value that is not empty. If that one is no value of the chart,
// it stands in for an empty one, and the result is still what that one decides.
func (r *run) firstFilled(candidates ...value) *Key {
	var first *Key
	for _, candidate := range candidates {
		filled := isTrue(candidate.v)
		if candidate.key.inValues() && (filled || first == nil) {
			first = candidate.key
		}
		if filled {
			break
		}
	}
	return first
}

func testsAll(r *run, args []value) *Key {
	for _, arg := range args {
		r.note(arg.key, Tested)
	}
	return nil
}

func chooses(r *run, args []value) *Key {
	if len(args) != 3 {
		return nil
	}
	if r.test(args[2]) {
		return args[0].key
	}
	return args[1].key
}

func concatenates(r *run, args []value) *Key {
	r.readAll(args)
	for _, arg := range args {
		if arg.key != nil {
			return arg.key
		}
	}
	return nil
}

func searches(r *run, args []value) *Key {
	r.readAll(args)
	if len(args) != 2 {
		return nil
	}
	needle, haystack := args[0], args[1]
	if served, ok := haystack.v.(chartutil.VersionSet); ok {
		return r.asksFor(needle, served)
	}
	if !needle.key.inValues() {
		r.literal(r.keyOfList(haystack), Searched, needle.v)
	} else if list, ok := haystack.v.([]any); ok && haystack.key == nil {
		for _, element := range list {
			r.literal(needle.key, Compared, element)
		}
	}
	return nil
}

func (r *run) asksFor(api value, served chartutil.VersionSet) *Key {
	r.consume([]value{api})
	r.work(len(r.trace.MissedAPIs) + len(served)/4)
	if name, ok := api.v.(string); ok && !served.Has(name) && !slices.Contains(r.trace.MissedAPIs, name) {
		r.trace.MissedAPIs = append(r.trace.MissedAPIs, name)
	}
	return nil
}

func digs(r *run, args []value) *Key {
	at := args[len(args)-1]
	for _, step := range args[:max(len(args)-2, 0)] {
		name, _ := step.v.(string)
		table, _ := asTable(at.v)
		at = r.entry(at, table, name)
	}
	return at.key
}

func assigns(r *run, args []value) *Key {
	table, isTable := asTable(args[0].v)
	name, isText := textAt(args, 1)
	if !isTable || !isText {
		return nil
	}
	r.mutated = true
	r.afford(entryBytes)
	r.useWhole(r.adopt(args[0]).key.Child(name))
	if len(args) == 3 {
		r.store(table, name, args[2])
	}
	return nil
}

func merges(r *run, args []value) *Key {
	r.mutated = true
	var key *Key
	for _, arg := range args {
		r.afford(float64(r.readWhole(arg.v).nodes * entryBytes))
		if key == nil {
			key = arg.key
		}
	}
	return key
}
