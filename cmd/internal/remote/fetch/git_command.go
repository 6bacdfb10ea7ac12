package fetch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"scopecheck/cmd/internal/safefs"
)

// scratch is an empty bare repository in which git runs, away from the settings of the checkout under test.
type scratch struct {
	folder  string
	options []string
}

// asCommitted outranks the repository's own attributes, which could drop files from an archive or pass them through a program.
const asCommitted = "* -export-ignore -export-subst -filter -ident -text -working-tree-encoding\n"

func (s gitServer) newScratch(ctx context.Context) (scratch, error) {
	folder, err := os.MkdirTemp("", "scopecheck-git-*")
	if err != nil {
		return scratch{}, err
	}
	made := scratch{folder: folder, options: []string{
		"--git-dir=" + folder, "-c", "core.hooksPath=" + os.DevNull, "-c", "gc.auto=0", "-c", "maintenance.auto=false",
		"-c", "fetch.unpackLimit=1",
	}}
	if s.hosts != nil {
		// git cannot be told which hosts a redirect may lead to.
		made.options = append(made.options, "-c", "http.followRedirects=false")
	}
	err = made.run(ctx, "init", "--quiet", "--bare", "--template=")
	if err == nil {
		err = safefs.WriteWhole(filepath.Join(folder, "info", "attributes"), []byte(asCommitted), 0o644)
	}
	if err != nil {
		made.remove()
	}
	return made, err
}

func (s scratch) remove() { _ = os.RemoveAll(s.folder) }

// fetch stops git once it has brought too much, for which git has no option.
func (s scratch) fetch(ctx context.Context, arguments ...string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for ctx.Err() == nil && s.size() <= maxDownload {
			time.Sleep(100 * time.Millisecond)
		}
		stop()
	}()
	err := s.run(ctx, append([]string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"}, arguments...)...)
	if s.size() > maxDownload {
		return errTooLarge()
	}
	return err
}

func (s scratch) size() (total int64) {
	_ = filepath.Walk(filepath.Join(s.folder, "objects"), func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += info.Size()
		}
		return nil
	})
	return total
}

func (s scratch) run(ctx context.Context, arguments ...string) error {
	return s.read(ctx, func(io.Reader) error { return nil }, arguments...)
}

// read runs git, and hands its output to use.
func (s scratch) read(ctx context.Context, use func(io.Reader) error, arguments ...string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	command := exec.CommandContext(ctx, "git", slices.Concat(s.options, arguments)...)
	command.Dir, command.Env, command.WaitDelay = s.folder, gitEnvironment(), time.Second
	endWithChildren(command)
	complaints := &lastWords{}
	command.Stderr = complaints
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); errors.Is(err, exec.ErrNotFound) {
		return errors.New("git is not installed")
	} else if err != nil {
		return err
	}
	useErr := use(output)
	if useErr != nil {
		stop()
	}
	_, _ = io.Copy(io.Discard, output)
	if err := command.Wait(); err != nil && useErr == nil {
		return complaints.asError(err)
	}
	return useErr
}

// ofTheCaller matches what git sets for a hook, which would point this git at the user's repository.
var ofTheCaller = regexp.MustCompile(`^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|SHALLOW_FILE|QUARANTINE_PATH|\w*OBJECT_DIRECTOR\w+)=`)

func gitEnvironment() []string {
	return append(slices.DeleteFunc(os.Environ(), ofTheCaller.MatchString),
		"GIT_ALLOW_PROTOCOL=https:http:ssh:git", "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "LC_ALL=C")
}

// gitError is git's own account of a failure that another attempt would repeat.
type gitError string

func (e gitError) Error() string { return "git: " + string(e) }

var (
	passingInGit = regexp.MustCompile(`error: (429|5\d\d)|HTTP (429|5\d\d)|early EOF|Connection reset|Empty reply|unexpected disconnect|Failed to connect`)
	urlInGit     = regexp.MustCompile(`(://)[^/\s]*@`)
	reasonInGit  = regexp.MustCompile(`(?m)^(?:fatal: |error: |ssh: |.*(Permission denied|Host key))(.*)`)
)

// lastWords keeps the end of what git prints, of which a server can send any amount.
type lastWords struct{ text []byte }

func (w *lastWords) Write(more []byte) (int, error) {
	w.text = append(w.text, more...)
	w.text = w.text[max(0, len(w.text)-4096):]
	return len(more), nil
}

func (w *lastWords) asError(exit error) error {
	text := urlInGit.ReplaceAllString(string(w.text), "$1")
	var reason string
	if parts := reasonInGit.FindStringSubmatch(text); parts != nil {
		reason = strings.TrimSpace(parts[1] + parts[2])
	}
	err := gitError(cmp.Or(reason, exit.Error()))
	if passingInGit.MatchString(text) {
		return passingError{error: err}
	}
	return err
}
