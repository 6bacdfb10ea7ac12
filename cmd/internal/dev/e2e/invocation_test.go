//go:build e2e

package e2e_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/model/manifest"
)

// invocation is how a program is run. The zero value runs it in the project's root.
type invocation struct {
	dir, stdin string
	env        []string
}

type outcome struct {
	stdout, stderr string
	status         int
}

func (i invocation) try(ctx context.Context, program string, arguments ...string) (outcome, error) {
	path, err := cluster.Tool(program)
	if err != nil {
		return outcome{}, err
	}
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, path, arguments...)
	if command.Dir = i.dir; i.dir == "" {
		command.Dir = fixture.Root()
	}
	command.Env = append(command.Environ(), i.env...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(i.stdin), &stdout, &stderr
	err = command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = nil
	}
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}, err
}

func (i invocation) run(tb testing.TB, program string, arguments ...string) outcome {
	tb.Helper()
	result, err := i.try(tb.Context(), program, arguments...)
	must(tb, err)
	return result
}

// succeed gives the standard output of a program that must exit with status 0.
func (i invocation) succeed(tb testing.TB, program string, arguments ...string) string {
	tb.Helper()
	result := i.run(tb, program, arguments...)
	result.expect(tb, 0)
	return result.stdout
}

// expect checks the exit status, and that the output holds some texts.
func (o outcome) expect(tb testing.TB, status int, texts ...string) {
	tb.Helper()
	if o.status != status {
		tb.Fatalf("exit status %d, want %d:\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			tb.Fatalf("the output lacks %q:\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

// madeOnce runs make for the first test that asks, and gives every one the path of what it made.
func madeOnce(made string, arguments ...string) func(testing.TB) string {
	build := sync.OnceValue(func() error {
		result, err := invocation{}.try(context.Background(), "make", arguments...)
		if err == nil && result.status != 0 {
			err = fmt.Errorf("make %s: %s", arguments[0], result.stderr)
		}
		return err
	})
	return func(tb testing.TB) string {
		tb.Helper()
		must(tb, build())
		return inProject(made)
	}
}

// The tests judge the policy as it is now. That bundle/ is not stale is CI's to check.
var (
	driver      = madeOnce("bin/scopecheck", "build")
	freshBundle = madeOnce("bin/bundle", "bundle", "BUNDLE=bin/bundle")
)

func inProject(path string) string { return filepath.Join(fixture.Root(), path) }

func writeFiles(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	for name, text := range files {
		must(tb, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(tb, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
}

func readText(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	must(tb, err)
	return string(text)
}

func parseObjects(tb testing.TB, stream string) []manifest.Object {
	tb.Helper()
	objects, err := manifest.Parse([]byte(stream), "-")
	must(tb, err)
	return objects
}

func asStream(tb testing.TB, objects ...manifest.Object) string {
	tb.Helper()
	var stream strings.Builder
	for _, object := range objects {
		text, err := yaml.Marshal(object.Body)
		must(tb, err)
		stream.WriteString("---\n" + string(text))
	}
	return stream.String()
}
