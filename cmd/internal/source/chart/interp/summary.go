package interp

import (
	"fmt"
	"hash/maphash"
	"reflect"
)

var seed = maphash.MakeSeed()

// summary describes all of a value.
type summary struct {
	hash         uint64
	nodes, bytes int
	// opaque marks a value with a part that the hash does not cover. In a render's data these are
	// the built-in objects, which never change in place: other .Capabilities are another pointer.
	opaque bool
}

// summarize walks a value and shows each mapping in it to visit, which may be nil.
// It stops the template at a value that holds itself, or that sharing has made too large to write out.
func summarize(v any, visit func(map[string]any)) summary {
	walk := summarizer{visit: visit}
	walk.hash = walk.add(v, 0)
	return walk.summary
}

type summarizer struct {
	summary
	visit func(map[string]any)
}

func (s *summarizer) add(v any, depth int) uint64 {
	s.nodes++
	s.bytes += entryBytes + depth
	if depth > maxValueDepth || s.bytes > maxTotalBytes/encodedGrowth {
		panic(&Error{Kind: OverLimit, Message: fmt.Sprintf(
			"a value holds itself, nests more than %d deep or is larger than %d MiB", maxValueDepth, maxTotalBytes/encodedGrowth>>20)})
	}
	if table, ok := asTable(v); ok {
		return s.addTable(table, depth)
	}
	switch v := v.(type) {
	case string:
		s.bytes += len(v)
		return maphash.String(seed, v)
	case nil, bool, int, int64, float64:
		return mix(maphash.Comparable(seed, v), maphash.Comparable(seed, reflect.TypeOf(v)))
	case []any:
		hash := maphash.Comparable(seed, [2]bool{true, v == nil})
		for _, element := range v {
			hash = mix(hash, s.add(element, depth+1))
		}
		return hash
	default:
		return s.addOther(reflect.ValueOf(v), depth)
	}
}

func (s *summarizer) addTable(table map[string]any, depth int) uint64 {
	if s.visit != nil {
		s.visit(table)
	}
	hash := maphash.Comparable(seed, [2]bool{false, table == nil})
	for name, entry := range table {
		s.bytes += len(name)
		hash += mix(maphash.String(seed, name), s.add(entry, depth+1))
	}
	return hash
}

func (s *summarizer) addOther(v reflect.Value, depth int) uint64 {
	s.opaque = true
	hash := maphash.Comparable(seed, v.Type())
	switch {
	case v.Kind() == reflect.Pointer:
		hash = mix(hash, uint64(v.Pointer()))
	case v.Kind() != reflect.Slice:
	case v.Type().Elem().Kind() == reflect.Uint8:
		s.bytes += v.Len()
	default:
		for i := range v.Len() {
			hash = mix(hash, s.add(v.Index(i).Interface(), depth+1))
		}
	}
	return hash
}

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }
