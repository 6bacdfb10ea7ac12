package script

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"scopecheck/cmd/internal/model/memo"
)

// ProblemKind says how sure a problem is to stop a script.
type ProblemKind string

// The kinds of problem.
const (
	// Syntax is an error at which every shell stops.
	Syntax ProblemKind = "syntax"
	// Bashism is a feature that sh has only where it is bash.
	Bashism ProblemKind = "bashism"
	// OpenDocument is a here-document whose delimiter is indented, so that it swallows the rest of the script.
	OpenDocument ProblemKind = "open-document"
	// Unparsed is a script that could not be followed, though a shell may accept it.
	Unparsed ProblemKind = "unparsed"
)

// Problem is something wrong with the text of a script.
type Problem struct {
	Kind  ProblemKind
	Shell string
	File  string
	Line  int
	// Text is the parser's complaint, or the name of a bash feature.
	Text string
	// InBusyBox marks a bash feature that BusyBox's sh has too.
	InBusyBox bool
	// Secret says that Text may quote a script that must not be quoted.
	Secret bool
}

// HidesCalls reports whether the problem keeps the script from being followed.
func (p Problem) HidesCalls() bool { return p.Kind == Syntax || p.Kind == Unparsed }

// Check gives the problems that a script has in a shell, such as sh or bash.
func Check(text, shell string) []Problem {
	return slices.Clone(parseOnce(parseKey{text, shell}).problems)
}

type parseKey struct{ text, shell string }

type parsed struct {
	statements []*syntax.Stmt
	problems   []Problem
}

var parseOnce = memo.Of(func(key parseKey) parsed {
	result := parse(key.text, key.shell)
	for i := range result.problems {
		result.problems[i].Shell = key.shell
	}
	return result
})

func parseAs(text string, variant syntax.LangVariant, options ...syntax.ParserOption) (*syntax.File, error) {
	return syntax.NewParser(append(options, syntax.Variant(variant))...).Parse(strings.NewReader(text), "")
}

// parse reads every dialect as bash, which is what sh is in many images.
func parse(text, shell string) parsed {
	if nesting(text) > depthLimit {
		return parsed{problems: []Problem{{Kind: Unparsed, Line: 1, Text: "it nests too deeply"}}}
	}
	var result parsed
	tree, err := parseAs(text, syntax.LangBash)
	if delimiter, line, open := openDocument(err); open {
		if regexp.MustCompile(`(?m)^[ \t]*` + regexp.QuoteMeta(delimiter) + `[ \t]*$`).MatchString(text) {
			result.problems = append(result.problems, Problem{Kind: OpenDocument, Line: line, Text: delimiter})
		}
		// Shells end a here-document at the end of the script.
		text += "\n" + delimiter + "\n"
		tree, err = parseAs(text, syntax.LangBash)
	}
	if err != nil {
		var posixErr error
		if tree, posixErr = parseAs(text, syntax.LangPOSIX); posixErr != nil {
			return unparsed(text, shell, err)
		}
	}
	result.statements = tree.Stmts
	result.problems = append(result.problems, bashisms(tree, shell)...)
	return result
}

// nesting bounds the depth of the parser's recursion from above, well enough to keep its stack small.
func nesting(text string) int {
	const bracketsPerLevel = 50
	return (strings.Count(text, "(") + strings.Count(text, "{")) / bracketsPerLevel
}

func openDocument(err error) (delimiter string, line int, open bool) {
	var complaint syntax.ParseError
	if !errors.As(err, &complaint) {
		return "", 0, false
	}
	quoted, open := strings.CutPrefix(complaint.Text, "unclosed here-document ")
	delimiter, err = strconv.Unquote(quoted)
	return delimiter, int(complaint.Pos.Line()), open && err == nil
}

// fatal matches the complaints that shells share. The parser has others of its own: it reads arithmetic
// and parameter expansions at once, where a shell waits until it meets them, and may never.
var fatal = regexp.MustCompile(strings.Join([]string{
	"statement must end with",
	"can only be used (in|to end|to close a block|to close a subshell)",
	"can only immediately follow a statement",
	"without closing quote",
	"without matching `([$<>]?\\(|\\{)`",
	"^`(if|elif|while|until|for|case|then|else|do|foo|[{&|<>])[^`]*` must be followed by",
	"^case patterns must",
	"^a command can only contain words and redirects",
	"^statements must be separated",
}, "|"))

// isShared reports whether shells make a complaint too. They only check a loop's variable when they reach
// the loop, and likewise "${ ", which derails the parser.
func isShared(complaint, text string) bool {
	return fatal.MatchString(complaint) && !strings.HasSuffix(complaint, "a literal") && !strings.Contains(text, "${ ")
}

func unparsed(text, shell string, err error) parsed {
	problem := Problem{Kind: Unparsed, Line: 1, Text: err.Error()}
	if complaint := (syntax.ParseError{}); errors.As(err, &complaint) {
		problem.Line, problem.Text = int(complaint.Pos.Line()), complaint.Text
		if isShared(complaint.Text, text) && shell != "zsh" && shell != "ksh" && !endsBefore(text, complaint) {
			problem.Kind = Syntax
		}
	}
	return parsed{problems: append([]Problem{problem}, bashismsOfBroken(text, shell)...)}
}

// bashismsOfBroken reads past a script's errors, so that one run reports all that is wrong with it.
func bashismsOfBroken(text, shell string) []Problem {
	const mostRecoveries = 8
	// In this mode the parser panics on some input. The error is reported either way.
	defer func() { _ = recover() }()
	tree, err := parseAs(text, syntax.LangBash, syntax.RecoverErrors(mostRecoveries))
	if err != nil {
		return nil
	}
	return bashisms(tree, shell)
}

// endsBefore reports whether the script is sure to end above an error. A shell reads no further than it runs.
func endsBefore(text string, complaint syntax.ParseError) bool {
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(text)) {
		if err != nil || statement.End().Line() >= complaint.Pos.Line() {
			return false
		}
		if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			name := call.Args[0].Lit()
			if name == "exit" || name == "exec" && len(call.Args) > 1 {
				return true
			}
		}
	}
	return false
}
