//go:build e2e

package e2e_test

import (
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/shell/script"
)

const soundScript = `set -eu
log() { printf '%s\n' "$*" >&2; }
name="${1:-web}"
for kind in deployment service; do
  if found=$(kubectl get "$kind" "$name" 2>/dev/null) && [ -n "$found" ]; then
    log "found ${found%% *}"
  elif ( cd /tmp; test -f "$kind" ); then
    tries=$((tries + 1))
  else
    cat <<END | kubectl apply -f -
kind: $kind # it's new
END
  fi
done
case "$name" in
  web|api) until probe; do sleep 1; done ;;
  *) while false; do :; done || { log 'no'; exit 1; } ;;
esac
`

// A failure of invalid-script must be one that the shells share. They only read the scripts here.
func TestSyntaxErrorsAreTheShells(t *testing.T) {
	tokens := regexp.MustCompile(`\w+|\s+|.`).FindAllString(soundScript, -1)
	refuses := func(shell, text string) bool {
		return exec.CommandContext(t.Context(), shell, "-n", "-c", text).Run() != nil
	}
	if refuses("sh", soundScript) || refuses("bash", soundScript) {
		t.Fatal("this test needs sh and bash")
	}
	random := rand.New(rand.NewPCG(1, 1))
	broken, caught := 0, 0
	for range 2000 {
		at := random.IntN(len(tokens))
		replacement := []string{tokens[random.IntN(len(tokens))]}[:random.IntN(2)]
		text := strings.Join(slices.Concat(tokens[:at], replacement, tokens[at+1:]), "")
		problems := script.Check(text, "bash")
		reported := slices.ContainsFunc(problems, func(p script.Problem) bool { return p.Kind == script.Syntax })
		refused := refuses("bash", text)
		if reported && !refused {
			t.Errorf("bash accepts %q for %q in %q: %+v", replacement, tokens[at], strings.Join(tokens[max(at-5, 0):min(at+5, len(tokens))], ""), problems)
		}
		if refused {
			broken++
			if reported {
				caught++
			} else {
				t.Logf("missed: %+v", problems)
			}
		}
	}
	t.Logf("reported %d of the %d scripts that bash refuses", caught, broken)
	if caught*10 < broken*9 {
		t.Error("that is less than nine in ten")
	}
}
