package interp

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"text/template/parse"
	"unsafe"
)

// How is a set of the ways in which a template uses a value.
type How uint8

// The ways.
const (
	// Tested is a use as a condition.
	Tested How = 1 << iota
	// Printed is a use as content: written out, or given to a function that computes with it.
	Printed
	Ranged
	// Opened is a look at one of its entries, and Measured at its length.
	Opened
	Measured
	// Compared is a test for equality with one of Use.Literals, and Ordered for being less or greater.
	Compared
	Ordered
	// Searched is a look for one of Use.Literals among its elements.
	Searched
)

// Use is what a file did with one entry of its data.
type Use struct {
	Key      *Key
	How      How
	Literals []any

	// hash describes the entry as the file found it: all of it, or of a mapping only whether it is empty.
	hash  uint64
	whole bool
}

// Lookup is a call of the function lookup.
type Lookup struct{ APIVersion, Kind, Namespace, Name string }

// Trace records one execution of a file.
type Trace struct {
	// Uses are in the order of their first reading.
	Uses []*Use
	// Arms are the arms of if, with and range that ran.
	Arms []Arm
	// Lookups are the questions that the file put to the cluster.
	Lookups []Lookup
	// MissedAPIs are those that it looked for in .Capabilities, and did not find.
	MissedAPIs []string

	byKey       map[*Key]*Use
	changesData bool
}

// UseOf returns what the file did with an entry, or nil if it did not read it.
func (t *Trace) UseOf(key *Key) *Use { return t.byKey[key] }

// Holds reports whether executing the file on this data would only do the same again.
func (t *Trace) Holds(top map[string]any) bool { return !t.changesData && t.matches(top) }

func (t *Trace) matches(top map[string]any) bool {
	return !slices.ContainsFunc(t.Uses, func(use *Use) bool { return hashAt(top, use.Key, use.whole) != use.hash })
}

func hashAt(top map[string]any, key *Key, whole bool) uint64 {
	const absent, emptyTable, filledTable = 0, 1, 2
	found, present := key.resolve(top)
	table, isTable := asTable(found)
	switch {
	case !present:
		return absent
	case whole || !isTable:
		return hashOf(found)
	case len(table) == 0:
		return emptyTable
	default:
		return filledTable
	}
}

// hashOf gives a value that holds itself, as after set $ "root" $, a hash that matches nothing.
func hashOf(v any) (hash uint64) {
	defer func() {
		if recover() != nil {
			hash = rand.Uint64()
		}
	}()
	return summarize(v, nil).hash
}

// tracer builds a trace. It knows a mapping by its address, so it follows one through any helper.
type tracer struct {
	trace    *Trace
	top      map[string]any
	tables   map[unsafe.Pointer]*Key
	stored   map[slot]*Key
	taken    map[*parse.ListNode]bool
	lastRead *Key
	// lists maps each text in a list of the data to the key of the first list that was read with it.
	lists map[string]*Key
	// mutated is set once a function that changes its argument has run.
	mutated bool
}

// slot is an entry of a mapping that a template made.
type slot struct {
	table unsafe.Pointer
	name  string
}

func newTracer(top map[string]any) tracer {
	return tracer{
		trace: &Trace{byKey: map[*Key]*Use{}}, top: top, tables: map[unsafe.Pointer]*Key{},
		stored: map[slot]*Key{}, taken: map[*parse.ListNode]bool{}, lists: map[string]*Key{},
	}
}

func addressOf(table map[string]any) unsafe.Pointer { return reflect.ValueOf(table).UnsafePointer() }

// adopt remembers which key a mapping stands for, unless it stands for one already.
func (t *tracer) adopt(v value) value {
	if table, ok := asTable(v.v); ok && table != nil {
		if known := t.tables[addressOf(table)]; known != nil {
			v.key = known
		} else if v.key != nil {
			t.tables[addressOf(table)] = v.key
		}
	}
	return v
}

func (t *tracer) store(table map[string]any, name string, v value) {
	if at := (slot{addressOf(table), name}); v.key != nil {
		t.stored[at] = v.key
	} else {
		delete(t.stored, at)
	}
}

// entry reads one entry of holder, whose mapping is table, or nil if it is none.
func (t *tracer) entry(holder value, table map[string]any, name string) value {
	key := t.adopt(holder).key
	found := value{v: table[name], key: key.Child(name), lines: holder.lines, form: boxed}
	if key != nil {
		t.use(key).How |= Opened
		if t.trace.byKey[found.key] == nil {
			t.noteList(found)
		}
		t.use(found.key)
		t.lastRead = found.key
	}
	if len(t.stored) > 0 {
		if origin := t.stored[slot{addressOf(table), name}]; origin != nil {
			found.key = origin
		}
	}
	return t.adopt(found)
}

func (t *tracer) noteList(v value) {
	list, _ := v.v.([]any)
	for _, element := range list {
		if text, ok := element.(string); ok && t.lists[text] == nil {
			t.lists[text] = v.key
		}
	}
}

// keyOfList also knows a list that a helper has filtered or rebuilt, by its first element.
func (t *tracer) keyOfList(v value) *Key {
	if list, _ := v.v.([]any); v.key == nil && len(list) > 0 {
		if text, ok := list[0].(string); ok {
			return t.lists[text]
		}
	}
	return v.key
}

func (t *tracer) use(key *Key) *Use {
	use := t.trace.byKey[key]
	if use == nil {
		use = &Use{Key: key, hash: hashAt(t.top, key, false)}
		t.trace.byKey[key] = use
		t.trace.Uses = append(t.trace.Uses, use)
	}
	return use
}

func (t *tracer) useWhole(key *Key) {
	if key == nil {
		return
	}
	// An entry that has changed since its first reading keeps that hash, so that the change shows.
	if use := t.use(key); !use.whole && use.hash == hashAt(t.top, key, false) {
		use.whole, use.hash = true, hashAt(t.top, key, true)
	}
}

func (t *tracer) note(key *Key, how How) {
	if key != nil {
		t.use(key).How |= how
	}
}

func (t *tracer) test(v value) bool {
	t.note(v.key, Tested)
	return isTrue(v.v)
}

// compared notes a comparison for whichever side comes from the data while the other does not.
func (t *tracer) compared(how How, a, b value) {
	if a.key == nil {
		a, b = b, a
	}
	if b.key == nil || !b.key.inValues() {
		t.literal(a.key, how, b.v)
	} else if !a.key.inValues() {
		t.literal(b.key, how, a.v)
	}
}

func (t *tracer) literal(key *Key, how How, literal any) {
	const most = 100
	if key == nil {
		return
	}
	use := t.use(key)
	use.How |= how
	switch literal.(type) {
	case string, bool, int, int64, float64:
		if len(use.Literals) < most && !slices.Contains(use.Literals, literal) {
			use.Literals = append(use.Literals, literal)
		}
	}
}

func (t *tracer) take(arm *parse.ListNode) {
	if arm != nil && !t.taken[arm] {
		t.taken[arm] = true
		t.trace.Arms = append(t.trace.Arms, Arm{arm})
	}
}

// readWhole records that the output may depend on all of a value.
func (r *run) readWhole(v any) summary {
	content := summarize(v, func(table map[string]any) { r.useWhole(r.tables[addressOf(table)]) })
	r.work(content.nodes/4 + content.bytes/bytesPerStep)
	return content
}

// consume records that a function computes with its arguments.
func (r *run) consume(args []value) {
	for _, arg := range args {
		r.note(arg.key, Printed)
	}
	r.readAll(args)
}

func (r *run) readAll(args []value) {
	total := 0
	for _, arg := range args {
		if text, ok := arg.v.(string); ok {
			r.work(len(text) / bytesPerStep)
			total += len(text)
		} else {
			total += r.readWhole(arg.v).bytes
		}
	}
	if total > maxTextBytes {
		r.afford(float64(total) * encodedGrowth)
	}
}
