package condition_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"scopecheck/cmd/internal/derive/condition"
)

const switches = 4

// formula is a condition with its level for each setting of the switches, worked out one setting at a time.
type formula struct {
	cond   condition.Cond
	levels [1 << switches]condition.Level
}

func switchOn(i int) condition.Test {
	return condition.Test{Source: condition.Source{Key: strconv.Itoa(i)}, Check: condition.IsOn}
}

func randomFormula(random *rand.Rand, space *condition.Space, depth int) (f formula) {
	if depth == 0 {
		i, level := random.IntN(switches), condition.Level(1+random.IntN(int(condition.Yes)))
		holds, wanted := space.When(switchOn(i)), random.IntN(2)
		if wanted == 0 {
			holds = holds.Not()
		}
		for setting := range f.levels {
			if setting>>i&1 == wanted {
				f.levels[setting] = level
			}
		}
		f.cond = holds.And(level.Cond())
		return f
	}
	a, b, isAnd := randomFormula(random, space, depth-1), randomFormula(random, space, depth-1), random.IntN(2) == 0
	for setting := range f.levels {
		if f.levels[setting] = max(a.levels[setting], b.levels[setting]); isAnd {
			f.levels[setting] = min(a.levels[setting], b.levels[setting])
		}
	}
	if f.cond = a.cond.Or(b.cond); isAnd {
		f.cond = a.cond.And(b.cond)
	}
	return f
}

func TestWaysHoldExactlyWhereALevelIsReached(t *testing.T) {
	random, space := rand.New(rand.NewPCG(1, 2)), condition.NewSpace()
	for range 300 {
		f := randomFormula(random, space, 3)
		for least := condition.IfServed; least <= condition.Yes; least++ {
			ways, areFew := f.cond.AtLeast(least).Ways()
			for setting, level := range f.levels {
				fails := func(clause condition.Clause) bool {
					i, _ := strconv.Atoi(clause.Key)
					return clause.Holds != (setting>>i&1 == 1)
				}
				holds := slices.ContainsFunc(ways, func(way []condition.Clause) bool { return !slices.ContainsFunc(way, fails) })
				if !areFew || holds != (level >= least) {
					t.Fatalf("setting %04b has level %d, but the ways to level %d are %v", setting, level, least, ways)
				}
			}
		}
	}
}

func TestGivenKeepsAConditionWithinItsContext(t *testing.T) {
	random, space := rand.New(rand.NewPCG(3, 4)), condition.NewSpace()
	for range 300 {
		f, context := randomFormula(random, space, 3), randomFormula(random, space, 2)
		if f.cond.Given(context.cond).And(context.cond) != f.cond.And(context.cond) {
			t.Fatalf("levels %v in the context %v", f.levels, context.levels)
		}
	}
}
