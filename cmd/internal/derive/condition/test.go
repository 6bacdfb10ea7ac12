package condition

import (
	"slices"
	"strings"
)

// Source is one thing that a pod may be told.
type Source struct {
	// Key is a flag ("--namespace"), a variable ("$NAMESPACE"), a path in a file ("sync.secrets"), or one of the
	// constants below. The spellings of one flag have spaces between them.
	Key string
	// File is the path of the mounted file that holds the key, or the flag or variable that gives this path.
	File string
}

// The keys that are no flag, variable or path.
const (
	// Words are the arguments that are no flags, and Arguments all of them.
	Words     = "words"
	Arguments = "arguments"
	// Gates are the switches in lists such as --feature-gates=A=true,B=false.
	Gates = "gates"
	// Namespace is the pod's own.
	Namespace = "namespace"
)

// Keys gives the spellings of the key.
func (s Source) Keys() []string { return strings.Split(s.Key, " ") }

// Test is a question about a source, which the policy answers for each container.
type Test struct {
	Source
	Check Check
	Text  string
}

// Check is what a test asks.
type Check string

// The checks. Each fails for a source that is not set.
const (
	// IsSet holds for an empty value too, and IsGiven does not.
	IsSet   Check = "set"
	IsGiven Check = "given"
	// IsOn and IsOff read a switch: the source, or among Gates the one that the text names.
	IsOn  Check = "on"
	IsOff Check = "off"
	// IsZero holds for a number or a duration such as 0s.
	IsZero Check = "zero"
	// Equals, Contains and StartsWith compare the value with the text.
	Equals     Check = "equals"
	Contains   Check = "contains"
	StartsWith Check = "starts"
	// Lists holds if the text is one of the value's items, and Exceeds if there are more items than the text says.
	Lists   Check = "lists"
	Exceeds Check = "exceeds"
)

// Clause is a test, or its opposite.
type Clause struct {
	Test
	Holds bool
}

// mostWays bounds the alternatives of one condition, which the policy goes through for every render.
const mostWays = 24

// Ways spells a condition whose levels are Yes and No as alternatives, each of which is clauses that must all hold.
// It reports false if there are too many.
func (c *node) Ways() ([][]Clause, bool) {
	room := mostWays
	possible := c.possible()
	ways, _ := cover(c.And(possible), c.Or(possible.Not()), &room)
	return ways, room >= 0
}

// possible gives the condition that the answers to a condition's tests agree with each other.
func (c *node) possible() Cond {
	possible, tests := Always, c.tests(map[*node]bool{}, nil)
	for _, a := range tests {
		for _, b := range tests {
			first, second := c.space.tests[a], c.space.tests[b]
			if fails := c.space.When(first).Not(); first.implies(second) {
				possible = possible.And(fails.Or(c.space.When(second)))
			} else if a != b && first.Source == second.Source && first.Check == Equals && second.Check == Equals && !strings.EqualFold(first.Text, second.Text) {
				possible = possible.And(fails.Or(c.space.When(second).Not()))
			}
		}
	}
	return possible
}

func (t Test) implies(other Test) bool {
	isGiven := other.Check == IsGiven || other.Check == Exceeds && other.Text == "0"
	return t.Source == other.Source && (other.Check == IsSet || isGiven && t.Check != IsSet)
}

// tests gives the numbers of the tests that occur in a condition.
func (c *node) tests(seen map[*node]bool, numbers []int) []int {
	if c.space == nil || seen[c] {
		return numbers
	}
	if seen[c] = true; !slices.Contains(numbers, c.test) {
		numbers = append(numbers, c.test)
	}
	return c.yes.tests(seen, c.no.tests(seen, numbers))
}

// cover finds alternatives, none of them needless, that hold wherever least does and only where most does, and gives
// the condition that they make. It is Minato and Morreale's irredundant sum of products.
func cover(least, most *node, room *int) ([][]Clause, *node) {
	if least == Never || *room < 0 {
		return nil, Never
	}
	if most == Always {
		*room--
		return [][]Clause{{}}, Always
	}
	top := least
	if least.space == nil || most.space != nil && most.test < least.test {
		top = most
	}
	leastNo, leastYes := least.arms(top.test)
	mostNo, mostYes := most.arms(top.test)
	waysNo, no := cover(leastNo.And(mostYes.Not()), mostNo, room)
	waysYes, yes := cover(leastYes.And(mostNo.Not()), mostYes, room)
	ways, either := cover(leastNo.And(no.Not()).Or(leastYes.And(yes.Not())), mostNo.And(mostYes), room)
	test := top.space.tests[top.test]
	for _, way := range waysNo {
		ways = append(ways, slices.Insert(way, 0, Clause{test, false}))
	}
	for _, way := range waysYes {
		ways = append(ways, slices.Insert(way, 0, Clause{test, true}))
	}
	return ways, top.space.branch(top.test, no.Or(either), yes.Or(either))
}

// Essentials gives the clauses that hold in every way in which a condition may.
func (c *node) Essentials() []Clause {
	var clauses []Clause
	for _, i := range c.tests(map[*node]bool{}, nil) {
		holds := c.space.branch(i, Never, Always)
		if isOn, isOff := c.Implies(holds), c.Implies(holds.Not()); isOn || isOff {
			clauses = append(clauses, Clause{c.space.tests[i], isOn})
		}
	}
	return clauses
}
