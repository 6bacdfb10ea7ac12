package requests_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

var words = strings.Fields(`get create apply delete label rollout status restart wait scale logs exec cp set image run expose
	top drain cordon diff replace describe events secret generic token config adm upgrade install pods deploy/a pods,svc all a a:b a=b
	/ , - -- -f -n -A -l -o name yaml -Rf -w --raw /api/v1/ /apis/a/v1/namespaces/a/b/c --as --all --dry-run --from=cronjob/ --local
	$a "$@" "${a[@]}" ${a:-b} ${a:+-n} ${a%%/*} ${a/b/c} ${#a} ${a[1]} ${!a} ${a:=} ${a:1} $1 ${0} $# "" '' \\ {a,b} {1..3} * /tmp/* $((a++))
	s/a/b/ s -i -e -I {} -v -c -s = ! ] -z -o 0 1 -1 +e --filename= /tmp/f >/tmp/f </tmp/f <<<$a 2>&1 ‹unknown› ‹unknown…›`)

var programs = strings.Fields(`kubectl kubectl kubectl kubectl oc helm f echo printf cat sed tee xargs env timeout command sh eval . trap set
	shift read unset alias cd exit return break continue exec [ test cp envsubst dirname local export a=b a+=c a=(b) $a`)

var shapes = []string{
	"%; %", "% && %", "% || %", "% | %", "! %", "( % )", "{ %; }", "a=$( % )", "% & %", "f() { %; }", "if %; then %; else %; fi",
	"while %; do %; done", "until %; do %; done", "for a in b $a; do %; done", "for ((;;)); do %; done", "case $a in b) %;; *) %;; esac",
	"[[ $a == b* && ! -n $a ]] || %", "cat <( % )", "sh -c '%'", "{ cat <<E\n$a $( % )\nE\n}",
}

func anyScript(t *rapid.T, depth int) string {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		args := rapid.SliceOfN(rapid.SampledFrom(words), 0, 5).Draw(t, "args")
		return rapid.SampledFrom(programs).Draw(t, "program") + " " + strings.Join(args, " ")
	}
	parts := strings.Split(rapid.SampledFrom(shapes).Draw(t, "shape"), "%")
	for i := range len(parts) - 1 {
		parts[i] += anyScript(t, depth-1)
	}
	return strings.Join(parts, "")
}

func TestAnyScriptGivesWellFormedNeeds(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		text := anyScript(t, 3)
		if rapid.IntRange(0, 4).Draw(t, "damage") == 0 {
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			text = text[:from] + text[rapid.IntRange(from, len(text)).Draw(t, "to"):]
		}
		for _, found := range requests.OfScript(script.Source{Text: text, Shell: "sh"}).Needs {
			stated := slices.Concat(found.Verbs, found.Resources, found.NonResourceURLs, found.ResourceNames, found.Namespaces, []string{found.Reason})
			if len(found.Resources)+len(found.NonResourceURLs) != 1 || slices.Contains(stated, "") || !script.Known(strings.Join(stated, "")) {
				t.Fatalf("%s\ngives %+v", text, found)
			}
		}
	})
}

func TestToleratedScriptRequiresNothing(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		text := "( kubectl get pods; " + anyScript(t, 2) + "\n) || true"
		for _, found := range requests.OfScript(script.Source{Text: text}).Needs {
			if !found.Optional {
				t.Fatalf("%s\nrequires %+v", text, found)
			}
		}
	})
}
