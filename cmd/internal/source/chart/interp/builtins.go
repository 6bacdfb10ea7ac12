package interp

import (
	"cmp"
	"reflect"
)

// The functions that text/template has built in and does not export.

func not(r *run, args []value) value {
	r.expect("not", args, 1)
	return value{v: !r.test(args[0])}
}

func length(r *run, args []value) value {
	r.expect("len", args, 1)
	r.note(args[0].key, Measured)
	r.readWhole(args[0].v)
	switch item := reflect.ValueOf(args[0].v); item.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return value{v: item.Len()}
	default:
		r.wrongType("len", args[0], "a list, mapping or string")
		return value{}
	}
}

func index(r *run, args []value) value {
	if len(args) == 0 || args[0].v == nil && !r.isAbsent(args[0].key) {
		r.stop(Broken, "index of nil")
	}
	item := args[0]
	for _, position := range args[1:] {
		r.note(position.key, Printed)
		item = r.indexOnce(item, position)
	}
	return item
}

func (r *run) indexOnce(item, position value) value {
	if table, ok := asTable(item.v); ok || item.v == nil && r.isAbsent(item.key) {
		return r.entry(item, table, r.text("index", position))
	}
	holder, at := reflect.ValueOf(item.v), reflect.ValueOf(position.v)
	switch holder.Kind() {
	case reflect.Map:
		return mapEntry(holder, r.convert("index", position, holder.Type().Key()))
	case reflect.Array, reflect.Slice, reflect.String:
		if !at.CanInt() {
			r.wrongType("index", position, "int")
		}
		if at.Int() < 0 || at.Int() >= int64(holder.Len()) {
			r.stop(Broken, "index out of range: %d", at.Int())
		}
		return r.adopt(valueOf(holder.Index(int(at.Int())), item.key.Child(Element)))
	default:
		r.wrongType("index", item, "a list, mapping or string")
		return value{}
	}
}

func equalsAny(r *run, args []value) value {
	if len(args) < 2 {
		r.stop(Broken, "missing argument for comparison")
	}
	for _, other := range args[1:] {
		r.compared(Compared, args[0], other)
	}
	for _, other := range args[1:] {
		if r.equal(args[0].argument(), other.argument()) {
			return value{v: true}
		}
	}
	return value{v: false}
}

func differs(r *run, args []value) value {
	r.expect("ne", args, 2)
	return value{v: equalsAny(r, args).v == false}
}

func (r *run) equal(a, b any) bool {
	left, right := reflect.ValueOf(a), reflect.ValueOf(b)
	if order, ok := compareScalars(left, right); ok {
		return order == 0
	}
	switch {
	case !left.IsValid() || !right.IsValid():
		return isNil(left) && isNil(right)
	case left.Kind() != right.Kind():
		r.stop(Broken, "incompatible types for comparison: %T and %T", a, b)
	case isNil(left) || isNil(right):
		return isNil(left) == isNil(right)
	case !right.Comparable():
		r.stop(Broken, "a %T cannot be compared", b)
	}
	return a == b
}

func isNil(v reflect.Value) bool { return !v.IsValid() || isNillable(v.Kind()) && v.IsNil() }

// ordering makes lt, le, gt or ge.
func ordering(name string, holds func(order int) bool) *function {
	return &function{native: func(r *run, args []value) value {
		r.expect(name, args, 2)
		r.compared(Ordered, args[0], args[1])
		order, ok := compareScalars(reflect.ValueOf(args[0].v), reflect.ValueOf(args[1].v))
		if !ok {
			r.stop(Broken, "incompatible types for comparison: %T and %T", args[0].v, args[1].v)
		}
		return value{v: holds(order)}
	}}
}

func compareScalars(a, b reflect.Value) (order int, ok bool) {
	switch {
	case a.Kind() == reflect.String && b.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String()), true
	case a.CanFloat() && b.CanFloat():
		return cmp.Compare(a.Float(), b.Float()), true
	case a.CanInt() && b.CanInt():
		return cmp.Compare(a.Int(), b.Int()), true
	case a.CanUint() && b.CanUint():
		return cmp.Compare(a.Uint(), b.Uint()), true
	case a.CanUint() && b.CanInt():
		if b.Int() < 0 {
			return 1, true
		}
		return cmp.Compare(a.Uint(), uint64(b.Int())), true
	case a.CanInt() && b.CanUint():
		order, ok = compareScalars(b, a)
		return -order, ok
	default:
		return 0, false
	}
}
