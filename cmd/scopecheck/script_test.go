package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"scopecheck/cmd/internal/dev/fixture"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"scopecheck": main})
}

// TestScripts runs the scenarios. $ROOT is the project's root, and `status N COMMAND...` expects an exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", fixture.Root())
			env.Setenv("SCOPECHECK_CACHE", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "keeps": expectKept},
		RequireExplicitExec: true,
	})
}

func expectStatus(script *testscript.TestScript, negated bool, arguments []string) {
	if negated || len(arguments) < 2 {
		script.Fatalf("usage: status N COMMAND...")
	}
	status := 0
	err := script.Exec(arguments[1], arguments[2:]...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		status = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(status) != arguments[0] {
		script.Fatalf("exit status %d, expected %s", status, arguments[0])
	}
}
