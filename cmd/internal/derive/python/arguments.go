package python

// arguments are those of a call.
type arguments struct {
	positional []tokens
	named      map[string]tokens
	// spread marks a call with *args or **kwargs.
	spread bool
}

// get gives an argument by its position or its name, or nil.
func (a arguments) get(position int, name string) tokens {
	if position >= 0 && position < len(a.positional) {
		return a.positional[position]
	}
	return a.named[name]
}

// argumentsFrom reads arguments from an index to the bracket that closes their call.
func (ts tokens) argumentsFrom(i int) arguments {
	found := arguments{named: map[string]tokens{}}
	for {
		argument := ts.expressionAt(i)
		switch found.spread = found.spread || argument.is(0, "*") || argument.is(0, "**"); {
		case argument.at(0).kind == word && argument.is(1, "="):
			found.named[argument[0].text] = argument[2:]
		case len(argument) > 0 && !found.spread:
			found.positional = append(found.positional, argument)
		}
		if i += len(argument) + 1; !ts.is(i-1, ",") {
			return found
		}
	}
}

// expressionAt gives the tokens from an index to the next comma, closing bracket or end of statement.
func (ts tokens) expressionAt(from int) tokens {
	from = min(from, len(ts))
	depth, to := 0, from
	for ; ts.at(to).kind != end && (depth > 0 || !ts.is(to, ",")); to++ {
		if depth += ts[to].nesting(); depth < 0 {
			break
		}
	}
	return ts[from:to]
}

// opening gives the index of the bracket that is open just before an index, or -1.
func (ts tokens) opening(i int) int {
	for depth := 0; ts.at(i-1).kind != end; i-- {
		if depth += ts[i-1].nesting(); depth > 0 {
			return i - 1
		}
	}
	return -1
}

// bracketsAt gives the bracket that opens at an index with all that it holds, or nothing.
func (ts tokens) bracketsAt(from int) tokens {
	for depth, i := 0, from; ts.at(from).nesting() > 0 && i < len(ts); i++ {
		if depth += ts[i].nesting(); depth == 0 {
			return ts[from : i+1]
		}
	}
	return nil
}
