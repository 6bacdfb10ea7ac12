package machine

import (
	"go/types"
	"slices"

	"scopecheck/cmd/internal/derive/condition"
)

// Cell is a variable, or a field or element of one.
type Cell struct {
	Type types.Type
	// whole is the content, but for the parts that have cells of their own.
	whole Value
	parts []*Cell
	// notes hold what a library keeps in it, such as the kind of an Unstructured.
	notes map[string]*Cell
	*origin
}

// origin says under which condition something was made, and when by the machine's clock it was made and last written.
type origin struct {
	under         condition.Cond
	made, written int
	// maker is set for what a library made.
	maker *Made
}

func (m *Machine) origin() origin { return origin{under: m.path.when, made: m.tick()} }

// NewCell makes a variable.
func (m *Machine) NewCell(of types.Type, content Value) *Cell {
	return &Cell{Type: of, whole: content, origin: new(m.origin())}
}

// NewObject makes a variable of which only the type is known, and gives a pointer to it in an interface.
func (m *Machine) NewObject(of types.Type) Value {
	return Of(Boxed{types.NewPointer(of), m.NewCell(of, Lost)})
}

// Load gives the content of a cell.
func (c *Cell) Load() Value {
	fields, isStruct := c.Type.Underlying().(*types.Struct)
	switch {
	case c.parts == nil:
		return c.whole
	case !isStruct:
		return Of(c.elements())
	}
	loaded := &Struct{Type: fields, fields: make([]Value, len(c.parts)), base: c.whole, root: c.Base()}
	for i, part := range c.parts {
		if part != nil {
			loaded.fields[i] = part.Load()
		}
	}
	return Of(loaded)
}

// elements gives the slice of a whole array.
func (c *Cell) elements() *List {
	list := &List{origin: *c.origin}
	for _, part := range c.parts {
		if part != nil {
			list.Entries = append(list.Entries, Entry{When: condition.Always, Cell: part})
		}
	}
	return list
}

// Part gives the cell of a struct's field or an array's element, or nil.
func (c *Cell) Part(i int) *Cell {
	switch holder := c.Type.Underlying().(type) {
	case *types.Struct:
		if c.parts == nil {
			c.parts = make([]*Cell, holder.NumFields())
		}
		if i < len(c.parts) && c.parts[i] == nil {
			c.parts[i] = &Cell{Type: holder.Field(i).Type(), whole: c.whole.field(i), origin: c.origin}
		}
	case *types.Array:
		if c.parts == nil {
			c.parts = make([]*Cell, min(holder.Len(), mostEntries))
		}
		if i < len(c.parts) && c.parts[i] == nil {
			c.parts[i] = &Cell{Type: holder.Elem(), whole: Zero, origin: c.origin}
		}
	}
	if i < len(c.parts) {
		return c.parts[i]
	}
	return nil
}

// Field gives the cell of a field by its name, which an embedded struct may hold, or nil.
func (c *Cell) Field(name string) *Cell {
	for _, i := range fieldPath(c.Type, name) {
		if c = c.Part(i); c == nil {
			return nil
		}
		if fields, isStruct := c.Type.Underlying().(*types.Struct); !isStruct || fieldPath(fields, name) == nil {
			return c
		}
	}
	return nil
}

// Note gives the cell in which a library keeps something about this one.
func (c *Cell) Note(name string) *Cell {
	if c.notes == nil {
		c.notes = map[string]*Cell{}
	}
	if c.notes[name] == nil {
		c.notes[name] = &Cell{Type: types.Typ[types.Invalid], whole: Zero, origin: c.origin}
	}
	return c.notes[name]
}

// Base gives what a struct held before its fields were written one by one.
func (c *Cell) Base() Value {
	return c.whole.Map(func(term Term) Value {
		if copied, isStruct := term.(*Struct); isStruct {
			return copied.root
		}
		return Of(term)
	})
}

// fieldPath leads to a field through the structs that are embedded by value.
func fieldPath(holder types.Type, name string) []int {
	fields, isStruct := holder.Underlying().(*types.Struct)
	if !isStruct {
		return nil
	}
	var embedded []int
	for i := range fields.NumFields() {
		if field := fields.Field(i); field.Name() == name {
			return []int{i}
		} else if field.Embedded() && embedded == nil {
			if below := fieldPath(field.Type(), name); below != nil {
				embedded = append([]int{i}, below...)
			}
		}
	}
	return embedded
}

func (v Value) field(i int) Value {
	return v.Map(func(term Term) Value {
		switch term := term.(type) {
		case nil:
			return Zero
		case *Struct:
			return term.field(i)
		default:
			return vague(term)
		}
	})
}

func (s *Struct) field(i int) Value {
	switch {
	case i >= len(s.fields):
		return Lost
	case s.fields[i] != nil:
		return s.fields[i]
	case s.inherited == nil:
		s.inherited = make([]Value, len(s.fields))
	}
	if s.inherited[i] == nil {
		s.inherited[i] = s.base.field(i).orLost()
	}
	return s.inherited[i]
}

// At gives the part of a value at a path of fields. It looks through pointers and interfaces.
func (v Value) At(path ...string) Value {
	if len(path) == 0 {
		return v
	}
	return v.Map(func(term Term) Value {
		switch term := Unboxed(term).(type) {
		case nil:
			return Zero
		case *Cell:
			field := term.Field(path[0])
			if field == nil {
				return term.Note(path[0]).Load()
			}
			if _, isStruct := field.Type.Underlying().(*types.Struct); isStruct && len(path) > 1 {
				// A copy would not have its notes.
				return Of(field)
			}
			return field.Load()
		case *Struct:
			return term.named(path[0])
		default:
			return vague(term)
		}
	}).At(path[1:]...)
}

func (s *Struct) named(name string) Value {
	path, found := fieldPath(s.Type, name), Of(s)
	if path == nil {
		return Zero
	}
	for _, i := range path {
		found = found.field(i)
	}
	return found
}

// Load gives what a pointer points to.
func (v Value) Load() Value {
	return v.Map(func(term Term) Value {
		switch term := Unboxed(term).(type) {
		case nil:
			return nil
		case *Cell:
			return term.Load()
		case *Made:
			if term.cell != nil {
				return term.cell.Load()
			}
			return Of(term)
		default:
			return vague(term)
		}
	}).orLost()
}

// Store writes through a pointer.
func (m *Machine) Store(pointer, content Value) {
	for _, option := range pointer {
		if cell, isCell := Unboxed(option.Is).(*Cell); isCell {
			if len(pointer) > 1 && option.When == condition.Always {
				option.When = condition.Sometime.Cond()
			}
			cell.write(content, m.writing(cell.origin).And(option.When))
		}
	}
}

// writing gives the condition under which a write replaces what is there.
func (m *Machine) writing(to *origin) condition.Cond {
	to.written = m.tick()
	when := m.path.when.Given(to.under)
	if to.made < m.path.since {
		return when.And(condition.Sometime.Cond())
	}
	return when
}

func (c *Cell) write(content Value, when condition.Cond) {
	if when == condition.Never {
		return
	}
	c.whole = Choose(when, content, c.whole)
	if _, isArray := c.Type.Underlying().(*types.Array); isArray {
		c.parts = nil
	}
	for i, part := range c.parts {
		if part != nil {
			part.write(content.field(i), when)
		}
	}
}

// Copy gives a pointer to a copy of what another points to.
func (m *Machine) Copy(pointer Value) Value {
	return pointer.Map(func(term Term) Value {
		cell, isCell := term.(*Cell)
		if !isCell {
			return Of(term)
		}
		return Of(cell.clone(new(m.origin())))
	})
}

func (c *Cell) clone(made *origin) *Cell {
	copied := &Cell{Type: c.Type, whole: c.whole, parts: slices.Clone(c.parts), origin: made}
	for i, part := range c.parts {
		if part != nil {
			copied.parts[i] = part.clone(made)
		}
	}
	for name, note := range c.notes {
		copied.Note(name).whole = note.whole
	}
	return copied
}
