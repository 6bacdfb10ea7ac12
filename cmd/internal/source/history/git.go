// Package history asks git what a repository held at an earlier revision.
//
// The repository is input, and its settings may name programs: hooks, filters, a file monitor, or a transport for
// objects that a partial clone lacks. All of those are switched off.
package history

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/safefs"
)

// Revision is a commit of a working tree's repository.
type Revision struct {
	// Root is the real path of the working tree.
	Root    string
	remotes []string
	commit  string
	// environment holds what git runs with.
	environment []string
}

// Open finds a revision, such as origin/main, in the repository that holds a path.
func Open(ctx context.Context, path, revision string) (Revision, error) {
	resolved, err := safefs.Real(path)
	if err != nil {
		return Revision{}, err
	}
	tree, isTracked := safefs.Find(resolved)
	if !isTracked {
		return Revision{}, fmt.Errorf("%s is not in a git repository", path)
	}
	r := Revision{Root: tree.Root, remotes: tree.Remotes, environment: environment(nil)}
	keys, err := r.git(ctx, "config", "--list", "--name-only", "-z")
	if err != nil {
		return r, err
	}
	// Before 2.31, git takes no notice of the overrides.
	if !strings.Contains(keys, marker) {
		return r, errors.New("git 2.31 or later is needed")
	}
	r.environment = environment(strings.Split(keys, "\x00"))
	commit, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if _, isAbsent := errors.AsType[*exec.ExitError](err); isAbsent {
		return r, fmt.Errorf("the repository has no commit %q; in CI, fetch the history first, as with fetch-depth: 0", revision)
	}
	r.commit = strings.TrimSpace(commit)
	return r, err
}

// ofTheCaller matches what git sets for a hook, which may speak of another repository.
var ofTheCaller = regexp.MustCompile(`^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|CONFIG|CONFIG_PARAMETERS)=`)

const marker = "scopecheck.overrides"

var filterKey = regexp.MustCompile(`(?s)^filter\..*\.(clean|smudge|process|required)$`)

// environment overrides those of the settings' keys that would have git run a program, or write to the repository.
func environment(keys []string) []string {
	overrides := [][2]string{
		{marker, "true"}, {"core.hooksPath", os.DevNull}, {"core.fsmonitor", "false"}, {"core.splitIndex", "false"}, {"core.sparseCheckout", "false"},
	}
	for _, key := range keys {
		if filterKey.MatchString(key) {
			overrides = append(overrides, [2]string{key, ""})
		}
	}
	// The user's own overrides stay: CI jobs set safe.directory in this way.
	var count int
	_, _ = fmt.Sscan(os.Getenv("GIT_CONFIG_COUNT"), &count)
	variables := slices.DeleteFunc(os.Environ(), ofTheCaller.MatchString)
	for _, override := range overrides {
		variables = append(variables, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, override[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, override[1]))
		count++
	}
	return append(variables, fmt.Sprint("GIT_CONFIG_COUNT=", count), "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
}

// git gives a command's output. If it fails without a word, the error is an *exec.ExitError.
func (r Revision) git(ctx context.Context, arguments ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "git", arguments...)
	command.Dir, command.Env, command.Stderr = r.Root, r.environment, &complaints
	output, err := command.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not installed")
	case err != nil && complaints.Len() > 0:
		return "", cmp.Or(ctx.Err(), errors.New("git: "+strings.TrimPrefix(strings.TrimSpace(complaints.String()), "fatal: ")))
	default:
		return string(output), err
	}
}
