// Package condition says when a part of a program runs, in terms of what its pod is told.
//
// A condition is a reduced, ordered decision diagram. Its inner nodes are tests, such as "--leader-elect is on".
// Its leaves are not just true and false but levels of certainty, so that what no test can decide needs no variable
// of its own: And takes the lower of two levels, and Or the higher.
package condition

// Level is how sure it is that something happens.
type Level uint8

// The levels, from the lowest.
const (
	No Level = iota
	// IfServed depends on which APIs the cluster serves.
	IfServed
	// IfConfigured depends on a setting that no test reads.
	IfConfigured
	// IfData depends on the objects that the program meets.
	IfData
	// Sometime happens in the ordinary course of things, though not every time.
	Sometime
	Yes
)

// Cond is a condition. Equal conditions of one Space are the same pointer.
type Cond = *node

type node struct {
	// lowest and highest are the levels among its leaves.
	lowest, highest Level
	// space is nil for a leaf.
	space   *Space
	test    int
	no, yes *node
}

var leaves = func() (all [Yes + 1]*node) {
	for level := range Yes + 1 {
		all[level] = &node{lowest: level, highest: level}
	}
	return all
}()

// The conditions that need no test.
var (
	Never  = leaves[No]
	Always = leaves[Yes]
)

// Cond gives the condition that has this level whatever the pod is told.
func (l Level) Cond() Cond { return leaves[l] }

// Space holds the tests and conditions of one program. It serves one goroutine.
type Space struct {
	tests   []Test
	numbers map[Test]int
	nodes   map[node]*node
	results map[operation]*node
}

type operation struct {
	operator operator
	a, b     *node
}

type operator uint8

const (
	and operator = iota
	or
	given
	not
	atBest
	assumed
	// atLeast is the first of one operator for each level.
	atLeast
)

// NewSpace gives a space without tests.
func NewSpace() *Space {
	return &Space{numbers: map[Test]int{}, nodes: map[node]*node{}, results: map[operation]*node{}}
}

// Size is the number of operations that have been worked out.
func (s *Space) Size() int { return len(s.results) }

// When gives the condition that a test holds.
func (s *Space) When(test Test) Cond {
	number, isKnown := s.numbers[test]
	if !isKnown {
		number = len(s.tests)
		s.tests, s.numbers[test] = append(s.tests, test), number
	}
	return s.branch(number, Never, Always)
}

func (s *Space) branch(test int, no, yes *node) *node {
	if no == yes {
		return no
	}
	wanted := node{min(no.lowest, yes.lowest), max(no.highest, yes.highest), s, test, no, yes}
	if s.nodes[wanted] == nil {
		s.nodes[wanted] = new(wanted)
	}
	return s.nodes[wanted]
}

// Highest is the level that a condition has at best.
func (c *node) Highest() Level { return c.highest }

// Lowest is the level that a condition has whatever the pod is told.
func (c *node) Lowest() Level { return c.lowest }

// And holds as surely as the less sure of two conditions.
func (c *node) And(other Cond) Cond {
	switch {
	case c == other || c.highest <= other.lowest:
		return c
	case other.highest <= c.lowest:
		return other
	default:
		return combine(and, c, other)
	}
}

// Or holds as surely as the surer of two conditions.
func (c *node) Or(other Cond) Cond {
	switch {
	case c == other || c.lowest >= other.highest:
		return c
	case other.lowest >= c.highest:
		return other
	default:
		return combine(or, c, other)
	}
}

// Given leaves out of a condition what a context says already. Where the context never holds, the result may be anything.
func (c *node) Given(context Cond) Cond {
	switch {
	case c == Never || context == Always:
		return c
	case c == context || c.lowest >= context.highest:
		return Always
	case c.space == nil && context.space == nil:
		return c
	default:
		return combine(given, c, context)
	}
}

func combine(op operator, a, b *node) *node {
	top := a
	if a.space == nil || b.space != nil && b.test < a.test {
		top = b
	}
	key := operation{op, a, b}
	if known := top.space.results[key]; known != nil {
		return known
	}
	aNo, aYes := a.arms(top.test)
	bNo, bYes := b.arms(top.test)
	var result *node
	switch {
	case op == and:
		result = top.space.branch(top.test, aNo.And(bNo), aYes.And(bYes))
	case op == or:
		result = top.space.branch(top.test, aNo.Or(bNo), aYes.Or(bYes))
	case aNo == aYes:
		result = a.Given(bNo.Or(bYes))
	case bNo == Never:
		result = aYes.Given(bYes)
	case bYes == Never:
		result = aNo.Given(bNo)
	default:
		result = top.space.branch(top.test, aNo.Given(bNo), aYes.Given(bYes))
	}
	top.space.results[key] = result
	return result
}

// arms gives a condition where a test fails, and where it holds. No earlier test may occur in it.
func (c *node) arms(test int) (no, yes *node) {
	if c.space == nil || c.test != test {
		return c, c
	}
	return c.no, c.yes
}

// Not swaps Yes and No. What is in doubt stays so.
func (c *node) Not() Cond {
	return c.relevel(not, func(level Level) Level {
		if level == No || level == Yes {
			return Yes - level
		}
		return level
	})
}

// AtBest holds surely wherever a condition may hold.
func (c *node) AtBest() Cond {
	return c.relevel(atBest, func(level Level) Level { return min(level, 1) * Yes })
}

// Assumed is AtBest, except that it does not assume that the cluster serves an API.
func (c *node) Assumed() Cond {
	return c.relevel(assumed, func(level Level) Level {
		if level > IfServed {
			return Yes
		}
		return level
	})
}

// AtLeast holds surely where a condition reaches a level, and never elsewhere.
func (c *node) AtLeast(least Level) Cond {
	return c.relevel(atLeast+operator(least), func(level Level) Level {
		if level >= least {
			return Yes
		}
		return No
	})
}

func (c *node) relevel(op operator, change func(Level) Level) *node {
	if c.space == nil {
		return leaves[change(c.highest)]
	}
	key := operation{operator: op, a: c}
	if c.space.results[key] == nil {
		result := c.space.branch(c.test, c.no.relevel(op, change), c.yes.relevel(op, change))
		c.space.results[key] = result
	}
	return c.space.results[key]
}

// Implies reports whether another condition holds at least as surely, whatever the pod is told.
func (c *node) Implies(other Cond) bool { return c.Or(other) == other }
