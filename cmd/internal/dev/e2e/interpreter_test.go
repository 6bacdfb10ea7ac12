//go:build e2e

package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/shell/script"
)

// grammar gives the ways to write each <symbol>. The program k records its arguments and the variable V.
type grammar map[string][]string

var posixGrammar = grammar{
	"script": {"<line>\n<line>\n<line>\n<line>\nk <word> <word>"},
	"name":   {"A", "B", "V", "SET", "EMPTY", "LIST"},
	"plain":  {"a", "b.c", "x/y/z.txt", "-n", "1", "2", "a:b"},
	"word": {
		"<plain>", "<plain>", "'a b'", `""`, "$<name>", `"$<name>"`, `"<plain>-${<name>}"`, `<plain>$<name>`, `a\ b`, `"\$A"`, `'$A'`,
		"${<name>:-<plain>}", `"${<name>-<plain>}"`, "${<name>:+<plain>}", `"${<name>:=<plain>}"`, `${<name>:-"p q"}`,
		"${<name>%.*}", "${<name>##*/}", `"${<name>#*/}"`, `"${<name>%%/*}"`, "${#<name>}",
		`"$@"`, "$@", `"$*"`, `"$1"`, "$2", "$#", `"${1:-<plain>}"`,
		"$(echo x <word>)", `"$(echo x <word>)"`, "`echo x <plain>`", `"$(printf '%s,' <word>)"`, "$((1 + 2))",
	},
	"scalar": {"<plain>", "'a b'", `""`, `"$<name>"`, `"<plain> $<name>"`, `"$(echo x <plain>)"`, `"${<name>:-<plain>}"`},
	"test": {
		"true", "false", `[ -n "$<name>" ]`, `[ -z "$<name>" ]`, `[ "$<name>" = "<plain>" ]`, `test "$<name>" != one`,
		"[ $# -gt 1 ]", "! [ $# -eq 0 ]", "(exit 1)", "{ false; true; }",
	},
	"simple": {
		"k <word>", "k <word> <word>", "<name>=<scalar>", "<name>=<scalar>", "export <name>=<scalar>", "export V", "unset <name>",
		"V=<scalar> k <word>", "env V=<scalar> k <word>", "set -- <word> <word>", "set -a", "[ $# -eq 0 ] || shift", "command k <word>",
		"eval 'k $A'", "echo x <plain> <plain> | xargs k", `sh -c 'k "$A" "$V" "$1"' sh <scalar>`,
	},
	"line": {
		"<simple>", "<simple>", "<simple>", "<simple>; <simple>",
		"if <test>; then <line>; fi", "if <test>; then <line>; elif <test>; then <simple>; else <simple>; fi",
		"<test> && { <simple>; }", "<test> || { <simple>; }", "<test> && <test> || { <simple>; }",
		"for A in <word> <word>; do <line>; done", "for B; do k $B; done",
		"for A in 1 2 3; do [ $A = 2 ] && continue; k $A; done", "for A in 1 2 3; do k $A; [ $A = 2 ] && break; done",
		"for A in 1 2; do for B in 1 2; do k $A $B; continue 2; done; k never; done",
		"for A in 1 2; do for B in 1 2; do k $A $B; break 2; done; k never; done",
		`case "$<name>" in a*|one) <simple> ;; "") <simple> ;; *) <simple> ;; esac`,
		"( <line> )", "{ <line>; }", "{ <simple>; } | cat",
		"f() { <simple>; <simple>; }; f <word> <word>", `g() { local A=<scalar>; k "$A"; return 1; k never; }; g || k failed`,
		"while [ $# -gt 0 ]; do k \"$1\"; shift; done",
		`printf 'a b\nc d e\n' | while read -r A B; do k "$A" "$B"; done`,
		`echo a:b:c | { IFS=: read -r A B; k "$A" "$B"; }`,
		`( IFS=:; B=a:b::c; k $B )`, `false; k $?`,
	},
}

var bashGrammar = grammar{
	"word": {`"${<name>/a/b}"`, `"${<name>^^}"`, `"${R[@]}"`, `${R[0]}`, `"${#R[@]}"`, "<plain>{1,2}", `$'a\tb'`, `"${SET:1}"`},
	"test": {`[[ $<name> == a* ]]`, `[[ -n $<name> && $<name> != one ]]`},
	"simple": {
		"R=(<word> <word>)", "R+=(<word>)", "<name>+=<plain>", "declare -x V=<plain>", `read -r A <<< <scalar>`, `read -ra R <<< "a b"`,
	},
}

var symbol = regexp.MustCompile(`<[a-z]+>`)

func (g grammar) write(random *rand.Rand, text string) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		ways := g[strings.Trim(name, "<>")]
		return g.write(random, ways[random.IntN(len(ways))])
	})
}

func (g grammar) with(more grammar) grammar {
	joined := grammar{}
	for name, ways := range g {
		joined[name] = slices.Concat(ways, more[name])
	}
	return joined
}

const recorder = "#!/bin/sh\nprintf '[%s]' \"$V\" \"$@\" >>\"$CALLS\"; echo >>\"$CALLS\"\n"

// The interpreter may leave text unknown, and follow a way that a shell does not take. It must never miss a call
// that the shell makes, and where it claims to know all, it must be right.
func TestInterpreterMakesTheCallsOfShells(t *testing.T) {
	const scripts = 400
	for shell, language := range map[string]grammar{"dash": posixGrammar, "bash": posixGrammar.with(bashGrammar)} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			must(t, os.WriteFile(filepath.Join(folder, "k"), []byte(recorder), 0o700))
			random, exact := rand.New(rand.NewPCG(1, 1)), 0
			for i := range scripts {
				text := language.write(random, "<script>")
				made := recordedCalls(t, shell, text, folder, fmt.Sprint("calls-", i))
				predicted, certain := predictedCalls(shell, text)
				if slices.Equal(made, predicted) {
					exact++
				} else if certain || !foresees(predicted, made) {
					t.Errorf("%s\n     made %q\npredicted %q", text, made, predicted)
				}
			}
			t.Logf("%d of %d scripts were predicted exactly", exact, scripts)
			if exact < scripts/3 {
				t.Error("that is too few for the comparison to show anything")
			}
		})
	}
}

var scriptVariables = map[string]string{"SET": "one", "EMPTY": "", "LIST": "p q/r.s", "V": "start"}

// A script that uses a variable which nothing sets is taken to count on its image, so each is set first.
const preamble = "A=a; B=b\n"

func recordedCalls(t *testing.T, shell, text, folder, name string) []string {
	t.Helper()
	log := filepath.Join(folder, name)
	must(t, os.WriteFile(log, nil, 0o600))
	run := exec.CommandContext(t.Context(), shell, "-c", preamble+text, shell, "first", "second word")
	run.Dir, run.Env = folder, []string{"PATH=" + folder + ":/usr/bin:/bin", "CALLS=" + log}
	for name, value := range scriptVariables {
		run.Env = append(run.Env, name+"="+value)
	}
	if output, err := run.CombinedOutput(); err != nil || len(output) > 0 {
		t.Fatalf("%s\n%v: %s", text, err, output)
	}
	recorded, err := os.ReadFile(log)
	must(t, err)
	return strings.Split(strings.TrimSuffix(string(recorded), "\n"), "\n")
}

func predictedCalls(shell, text string) (calls []string, certain bool) {
	environment := script.Environment{Variables: scriptVariables, Complete: true}
	certain = true
	for _, call := range script.Exec([]string{shell, "-c", preamble + text, shell, "first", "second word"}, environment).CallsOf("k") {
		line := "[" + strings.Join(append([]string{call.Getenv("V")}, call.Args[1:]...), "][") + "]"
		calls, certain = append(calls, line), certain && script.Known(line) && !call.Conditional
	}
	return calls, certain
}

// Unknown text may stand for any number of words.
var unknownText = regexp.MustCompile(`(\\\[)?‹unknown[^›]*›(\\\])?`)

func foresees(predicted, made []string) bool {
	return !slices.ContainsFunc(made, func(call string) bool {
		return !slices.ContainsFunc(predicted, func(guess string) bool {
			return regexp.MustCompile("^" + unknownText.ReplaceAllString(regexp.QuoteMeta(guess), ".*") + "$").MatchString(call)
		})
	})
}
