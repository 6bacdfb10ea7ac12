package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/shell/script"
)

var environment = script.Environment{
	Variables: map[string]string{"NS": "demo", "ON": "true", "LIST": "a b", "TOKEN": script.Unknown},
	Complete:  true,
	Files: map[string]script.File{
		"/s/lib.sh":   {Text: "greet() { k hello \"$1\"; }\n"},
		"/s/run.sh":   {Text: "#!/bin/sh\n. \"$(dirname \"$0\")/lib.sh\"\ngreet \"$1\"\n"},
		"/s/tool.py":  {Text: "#!/usr/bin/env python\nk = 1\n"},
		"/m/a.yaml":   {Text: "name: NAME-$NS\n"},
		"/m/b.yaml":   {Text: "b\n"},
		"/secret/key": {Text: "hunter2", Secret: true},
	},
}

var readable = strings.NewReplacer(script.UnknownWords, "??", script.Unknown, "?")

// calls shows the calls of the program k, with ? for unknown text and ~ before a tolerated call.
func calls(text string) string {
	var shown []string
	for _, call := range script.Run(script.Source{Text: text}, environment).CallsOf("k") {
		line := strings.Join(call.Args[1:], ",")
		if call.Tolerated {
			line = "~" + line
		}
		if call.Stdin != script.Unknown {
			line += "<" + strings.TrimSpace(call.Stdin)
		}
		shown = append(shown, readable.Replace(line))
	}
	return strings.Join(shown, " ")
}

func expectCalls(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, test := range cases {
		if got := calls(test[0]); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestWords(t *testing.T) {
	expectCalls(t, [][2]string{
		{`k $NS "$LIST" $LIST '$NS' \$NS a\ b ""`, `demo,a b,a,b,$NS,$NS,a b,`},
		{`k ${X:-d} ${NS:-d} ${NS:+-n $NS} ${X:+y} ${TOKEN:-d} ${TOKEN:+-n x}`, `d,demo,-n,demo,?,??`},
		{`: ${X:=v}; k $X ${NS:?}`, `v,demo`},
		{`k $UNSET $EXTRA_ARGS x-$TOKEN $(date) $((1+1))`, `?,??,x-?,?,?`},
		{`x=a/b/c; k ${x#*/} ${x##*/} ${x%/*} ${x%%/*} ${x//\//-} ${x^^} ${TOKEN%x}`, `b/c,c,a/b,a,a-b-c,A/B/C,?`},
		{`a=(x "y z"); a+=(w); e=(); k "${a[@]}" "${e[@]}" ${a[0]} ${#a[@]} ${e[@]+"${e[@]}"}`, `x,y z,w,x,3`},
		{`k {a,b}-x /m/*.yaml /image/*.yaml`, `a-x,b-x,/m/a.yaml,/m/b.yaml,/image/?.yaml`},
		{`k $(cat /m/b.yaml) $(</m/b.yaml) $(cat /secret/key) $(printf '%s-%s' a b)`, `b,b,?,a-b`},
		{`K="k -n $NS"; $K get; $(which k) x; /usr/bin/k y`, `-n,demo,get x y`},
		{`IFS=, read -ra parts <<< "a,b"; k "${parts[@]}" $LIST`, `a,b,a,b`},
		{`X=1; X=2 true; (X=3); k $X; unset X; k "$X"`, `1 `},
	})
}

func TestControlFlow(t *testing.T) {
	expectCalls(t, [][2]string{
		{`for x in $LIST c; do [ $x = b ] && continue; k $x; done`, `a c`},
		{`for x in a b; do k $x; break; done; for y in $(ls); do k $y; done`, `a ?`},
		{`if [ "$ON" = true ]; then k a; else k b; fi; [[ $OFF == t* ]] && k c; [ -z "$OFF" ] || k d`, `a`},
		{`case $NS in x) k a;; d*|y) k b;; *) k c;; esac; case $TOKEN in x) k d;; *) k e;; esac`, `b d e`},
		{`if probe; then x=a; y=1; z=-A; else x=b; y=1; fi; k $x $y $z`, `?,1,??`},
		{`x=a; probe || { x=b; exit 1; }; k $x`, `a`},
		{`cd /x && x=a && k $x`, `a`},
		{`x=a; y=b; while probe; do k $x $y; x=c; done`, `?,b`},
		{`i=0; while true; do ((i++)); [ $i -gt 3 ] && break; done; k after`, `after`},
		{"while read -r kind name; do k $kind $name; done <<E\na b\nc d\nE\nls | while read x y; do k $y; done", `a,b c,d ?`},
		{`exit 0; k a`, ``},
		{`[ -n "$FROM_IMAGE" ] || exit 1; k a`, `a`},
		{`f() { local NS=$1; shift; k $NS "$@"; }; f a b c; k $NS; unused() { k no; }`, `a,b,c demo`},
		{`f() { k $1 || f again; }; f first`, `~first ~again`},
		{`name() { echo "web-$1"; }; k $(name a)`, `web-a`},
		{`set -- a b; for x; do k $x; done`, `a b`},
		{`alias kk='k -n x'; kk get; eval "k $NS"`, `-n,x,get demo`},
		{`sh -ec 'k "$1"' name a; bash -o pipefail -c "k b"; timeout 5 env A=c sh -c 'k $A'`, `a b c`},
		{`/s/run.sh a; sh /s/run.sh b; /s/tool.py`, `hello,a hello,b`},
		{`echo a b | xargs -r k x; ls | xargs -I{} k {} y`, `x,a,b<a b ?,y`},
	})
}

func TestToleratedFailures(t *testing.T) {
	expectCalls(t, [][2]string{
		{`k a; k b | grep x; k c && k d`, `a b c d`},
		{`k a || true; k b || k c; x=$(k d || :)`, `~a ~b c ~d`},
		{`k a || exit 1; k b || { k why; exit 1; }; k c || (echo no; false); k d || exit`, `a b ~why c d`},
		{`die() { echo "$1" >&2; exit 1; }; k a || die no; k b || exit 0`, `a ~b`},
		{`if k a; then k b; fi; if ! k c; then k d; fi`, `~a b ~c d`},
		{`if ! k a; then exit 1; fi; if k b; then :; else exit 2; fi`, `a b`},
		{`until k a; do sleep 1; done; while ! k b; do sleep 1; done; while k c; do sleep 1; done`, `a b ~c`},
		{`until k a; do probe && break; done`, `~a`},
		{`for i in $(seq 3); do k a && break; done`, `~a`},
		{`f() { k $1 || return 1; }; f a; f b || true`, `a ~b`},
		{`set +e; k a; set -eu; k b; ! k c`, `~a b ~c`},
		{`trap tidy EXIT; tidy() { k a; }; k b`, `b ~a`},
	})
}

func TestInput(t *testing.T) {
	expectCalls(t, [][2]string{
		{"k a <<E\n$NS \\$x \"q\"\nE", `a<demo $x "q"`},
		{"cat <<'E' | k a\n$NS\nE", `a<$NS`},
		{"cat <<-E >/tmp/f\n\tx\n\tE\necho y >>/tmp/f; k a </tmp/f", "a<x\ny"},
		{`envsubst </m/a.yaml | sed "s|NAME|web|g" | tee /tmp/f | k a`, `a<name: web-demo`},
		{`sed '/name/d' /m/a.yaml | k a`, `a`},
		{`cp /m/b.yaml /tmp/; cd /tmp; cat b.yaml | k a`, `a<b`},
	})
}

func TestLinesAndUnreadScripts(t *testing.T) {
	trace := script.Run(script.Source{File: "main.sh", Text: "\nk a\n/s/run.sh b\nbash /image/x.sh\nk $(\nk c)"}, environment)
	var got []string
	for _, call := range trace.CallsOf("k") {
		got = append(got, fmt.Sprintf("%s:%d", call.File, call.Line))
	}
	for _, call := range trace.Calls {
		if call.Unread {
			got = append(got, call.Args[0])
		}
	}
	want := []string{"main.sh:2", "/s/lib.sh:1", "main.sh:6", "main.sh:5", "x.sh"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBlamesOnlyTextThatIsGiven(t *testing.T) {
	for text, want := range map[string]script.ProblemKind{
		`sh -c 'if a; then b'`:                 script.Syntax,
		`sh -c "if a; then $TOKEN"`:            script.Unparsed,
		`echo "if a; then" >/tmp/f; sh /tmp/f`: script.Unparsed,
	} {
		if problems := script.Run(script.Source{Text: text}, environment).Problems; len(problems) != 1 || problems[0].Kind != want {
			t.Errorf("%s: got %+v, want %s", text, problems, want)
		}
	}
}

func TestStopsAtItsLimits(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("for x in 1 2 3 4 5 6 7 8 9; do ", 12) + "k a" + strings.Repeat("; done", 12),
		strings.Repeat("while probe; do ", 40) + "k a" + strings.Repeat("; done", 40),
		"set -- a; " + strings.Repeat(`set -- "$@" "$@"; `, 64),
		"echo '. /tmp/f' >/tmp/f; . /tmp/f",
	} {
		if !script.Run(script.Source{Text: text}, environment).Truncated {
			t.Errorf("%.60s: not truncated", text)
		}
	}
	if got := calls("x=a; " + strings.Repeat("x=$x$x; ", 22) + "k $x"); got != "?" {
		t.Errorf("a doubled variable is %.20s", got)
	}
}

func TestCheck(t *testing.T) {
	for _, test := range []struct{ shell, text, want string }{
		{"sh", "f() { local x=1; echo -e 'a\\n'; }\n[ a = b ]", ""},
		{"bash", "\nif a; then\n b", "syntax:2:`if` statement must end with `fi`"},
		{"sh", "if a; then\n echo waiting for $1", "syntax:1:`if` statement must end with `fi`"},
		{"sh", "echo 'a", "syntax:1:reached EOF without closing quote `'`"},
		{"sh", "if a; then\n echo $SECONDS", "syntax:1:`if` statement must end with `fi` bashism:2:`$SECONDS`"},
		{"sh", "exec app\nfi", "unparsed:2:`fi` can only be used to end an `if`"},
		{"bash", "a || echo ${b c}", "unparsed:1:not a valid parameter expansion operator: ` `"},
		{"bash", "cat <<E\na", ""},
		{"bash", "if a; then b; fi\ncat <<E\na\n  E\nb", "open-document:2:E"},
		{"bash", "a=(b); [[ a ]]", ""},
		{"sh", "a=(b)\n[[ a ]]; [[ b ]]\necho -e 'a\\n' >f", "bashism:1:arrays bashism:2:`[[ ]]` bashism:3:`echo -e`"},
		{"ash", "[[ a ]]; for i in {1..99}; do :; done", "bashism:1:brace expansion"},
	} {
		var got []string
		for _, problem := range script.Check(test.text, test.shell) {
			got = append(got, fmt.Sprintf("%s:%d:%s", problem.Kind, problem.Line, problem.Text))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s %q\n got %s\nwant %s", test.shell, test.text, strings.Join(got, " "), test.want)
		}
	}
}

func TestLoopsFieldsAndExports(t *testing.T) {
	expectCalls(t, [][2]string{
		{`for a in 1 2; do for b in x y; do k $a$b; continue 2; done; k never; done`, `1x 2x`},
		{`for a in 1 2; do for b in x y; do k $a$b; break 2; done; k never; done; k end`, `1x end`},
		{`set -- -n x web; while [ $# -gt 0 ]; do case $1 in -n) ns=$2; shift ;; *) name=$1 ;; esac; shift; done; k $ns $name`, `x,web`},
		{`IFS=', '; list='a, b,,c'; k $list`, `a,b,,c`},
		{`echo a b c | { read x y; k "$x" "$y" </dev/null; }`, `a,b c`},
		{`A=1; export B=2; sh -c 'k ${A:-none} $B'`, `none,2`},
	})
}
