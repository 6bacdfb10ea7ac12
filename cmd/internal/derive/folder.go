package derive

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/safefs"
)

var (
	// besideProgram names the folders whose code does not run in the pod.
	besideProgram = []string{
		"test", "tests", "testdata", "e2e", "examples", "docs", "hack",
		"vendor", "node_modules", "site-packages", "venv", "__pycache__",
	}
	testFile = regexp.MustCompile(`^(?:tests?(?:[_-].*)?|.*[_-]tests?|conftest)\.(?:py|sh|bash|go)$`)
	logFile  = regexp.MustCompile(`\.(?:log|jsonl)(?:\.\d+)?(?:\.gz)?$`)
)

// contents are the files of a folder that may be evidence.
type contents struct {
	hasGo         bool
	scripts, logs []string
}

// readFolder reads a folder as one program: its Go, or else its Python and shell, or else its logs.
// The scripts beside Go code mostly build and deploy it.
func (r *reader) readFolder(ctx context.Context, folder string) error {
	held, err := r.list(folder)
	if err != nil {
		return err
	}
	files := held.scripts
	switch {
	case held.hasGo:
		if len(files) > 0 {
			r.found.Remarkf(evidence.Position{File: folder}, "read as Go; name a script, such as %s, to have it read too", files[0])
		}
		return r.readGo(ctx, folder)
	case len(files) == 0 && len(held.logs) == 0:
		return fmt.Errorf("%s: holds no Go, Python, shell script or log, tests aside", folder)
	case len(files) == 0:
		files = held.logs
	}
	var problems []error
	for _, file := range files {
		problems = append(problems, r.readFile(file))
	}
	return errors.Join(problems...)
}

func (r *reader) list(folder string) (contents, error) {
	var held contents
	// The slash makes the walk enter a folder that is itself a link.
	root := filepath.Clean(folder) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		name := entry.Name()
		switch {
		case entry.IsDir() && (strings.HasPrefix(name, ".") || slices.Contains(besideProgram, name) || isVirtualEnvironment(path)):
			return fs.SkipDir
		case entry.IsDir(), strings.HasPrefix(name, "."), testFile.MatchString(name):
		case !isFileIn(folder, path, entry):
			if languageOf(path, nil) != notCode {
				r.found.Unresolvedf(evidence.Position{File: path}, "not read: it is no regular file in %s", folder)
			}
		case filepath.Ext(name) == ".go":
			held.hasGo = true
		case logFile.MatchString(name):
			held.logs = append(held.logs, path)
		case isScript(path):
			held.scripts = append(held.scripts, path)
		}
		return nil
	})
	if err != nil {
		err = document.FileError(folder, err)
	}
	return held, err
}

func isVirtualEnvironment(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "pyvenv.cfg"))
	return err == nil
}

// isFileIn reports whether an entry is a regular file, or a link to one in the folder.
func isFileIn(folder, path string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && safefs.Checkout{Root: folder}.Holds(path)
}

func isScript(path string) bool {
	if filepath.Ext(path) != "" {
		return languageOf(path, nil) != notCode
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return languageOf(path, head(bufio.NewReader(file))) != notCode
}
