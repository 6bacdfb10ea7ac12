package script

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// tested expands a word of a condition. There, a variable that nothing sets is empty.
func (in *interpreter) tested(word *syntax.Word) string {
	defer func(before bool) { in.testing = before }(in.testing)
	in.testing = true
	return in.text(word)
}

// test evaluates the arguments of test or [.
func (in *interpreter) test(args []string) status {
	for _, connective := range []struct {
		word string
		join func(a, b status) status
	}{{"-o", either}, {"-a", both}} {
		if i := slices.Index(args, connective.word); i > 0 && len(args) > 3 {
			return connective.join(in.test(args[:i]), in.test(args[i+1:]))
		}
	}
	switch {
	case len(args) == 0:
		return failure
	case len(args) == 1:
		return in.unaryTest("-n", args[0])
	case args[0] == "!":
		return in.test(args[1:]).negated()
	case len(args) == 2:
		return in.unaryTest(args[0], args[1])
	case len(args) == 3:
		return compare(args[0], args[1], args[2])
	default:
		return undecided
	}
}

// testClause evaluates what stands between [[ and ]].
func (in *interpreter) testClause(expression syntax.TestExpr) status {
	switch test := expression.(type) {
	case *syntax.Word:
		return in.unaryTest("-n", in.tested(test))
	case *syntax.ParenTest:
		return in.testClause(test.X)
	case *syntax.UnaryTest:
		if word, ok := test.X.(*syntax.Word); ok && test.Op != syntax.TsNot {
			return in.unaryTest(test.Op.String(), in.tested(word))
		}
		return in.testClause(test.X).negated()
	case *syntax.BinaryTest:
		return in.binaryTest(test)
	default:
		return undecided
	}
}

func (in *interpreter) binaryTest(test *syntax.BinaryTest) status {
	if test.Op == syntax.AndTest || test.Op == syntax.OrTest {
		left := in.testClause(test.X)
		if left == statusOf(test.Op == syntax.OrTest) {
			return left
		}
		if test.Op == syntax.OrTest {
			return either(left, in.testClause(test.Y))
		}
		return both(left, in.testClause(test.Y))
	}
	left, leftIsWord := test.X.(*syntax.Word)
	right, rightIsWord := test.Y.(*syntax.Word)
	if !leftIsWord || !rightIsWord {
		return undecided
	}
	switch subject := in.tested(left); test.Op {
	case syntax.TsMatch, syntax.TsMatchShort:
		return match(in.pattern(right), subject)
	case syntax.TsNoMatch:
		return match(in.pattern(right), subject).negated()
	default:
		return compare(subject, test.Op.String(), in.tested(right))
	}
}

func (in *interpreter) unaryTest(operator, operand string) status {
	switch operator {
	case "-z":
		return in.unaryTest("-n", operand).negated()
	case "-n":
		if Known(operand) {
			return statusOf(operand != "")
		}
	case "-e", "-f", "-r":
		if _, found := in.files[in.resolve(operand)]; found {
			return success
		}
	}
	return undecided
}

func compare(left, operator, right string) status {
	if !Known(left) || !Known(right) {
		return undecided
	}
	switch operator {
	case "=", "==":
		return statusOf(left == right)
	case "!=":
		return statusOf(left != right)
	}
	a, errA := strconv.Atoi(left)
	b, errB := strconv.Atoi(right)
	order := cmp.Compare(a, b)
	holds, isNumeric := map[string]bool{
		"-eq": order == 0, "-ne": order != 0, "-lt": order < 0, "-le": order <= 0, "-gt": order > 0, "-ge": order >= 0,
	}[operator]
	if errA != nil || errB != nil || !isNumeric {
		return undecided
	}
	return statusOf(holds)
}

// match tests text against a shell pattern.
func match(glob, text string) status {
	if glob == "*" {
		return success
	}
	expression := compile(glob, pattern.EntireString)
	if expression == nil || !Known(text) {
		return undecided
	}
	return statusOf(expression.MatchString(text))
}

// compile translates a shell pattern, or gives nil.
func compile(glob string, mode pattern.Mode) *regexp.Regexp {
	const longestPattern = 512
	if !Known(glob) || len(glob) > longestPattern || strings.Contains(glob, "(") {
		return nil
	}
	translated, err := pattern.Regexp(glob, mode)
	if err != nil {
		return nil
	}
	expression, _ := regexp.Compile(translated)
	return expression
}
