package derive

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang"
	"scopecheck/cmd/internal/derive/python"
	"scopecheck/cmd/internal/derive/shell"
	"scopecheck/cmd/internal/model/document"
)

// Options say how evidence is read.
type Options struct {
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Account, as NAMESPACE/NAME, keeps only its requests among those in logs.
	Account string
	// Go, if set, reads the Go programs.
	Go *golang.Reader
}

// Read tells what each path is, and gives what they show together. It goes on after a path that cannot be read.
func Read(ctx context.Context, paths []string, options Options) (evidence.Evidence, error) {
	r := reader{Options: options, texts: map[string]string{}}
	var problems []error
	for _, path := range paths {
		problems = append(problems, r.readPath(ctx, path))
	}
	r.found.Include(python.Read(r.python))
	r.heedOptional()
	r.found.Include(r.tally.Evidence())
	return r.found, errors.Join(problems...)
}

type reader struct {
	Options
	found evidence.Evidence
	// Python files are read together, since one holds the constants of another.
	python []python.File
	tally  evidence.Tally
	// texts holds the source files that have been read.
	texts map[string]string
}

func (r *reader) readPath(ctx context.Context, path string) error {
	if path != "-" {
		info, err := os.Stat(path)
		if err != nil {
			return document.FileError(path, err)
		}
		if info.IsDir() {
			return r.readFolder(ctx, path)
		}
		if filepath.Ext(path) == ".go" {
			return r.readGo(ctx, filepath.Dir(path))
		}
	}
	return r.readFile(path)
}

func (r *reader) readGo(ctx context.Context, folder string) error {
	found, err := cmp.Or(r.Go, new(golang.Reader)).Read(ctx, folder)
	r.found.Include(found)
	return err
}

func (r *reader) readFile(path string) error {
	return withStream(path, r.Stdin, func(stream *bufio.Reader, name string) error {
		language := languageOf(path, head(stream))
		if language == notCode {
			return r.readLog(stream, name)
		}
		text, err := document.Read(stream, name)
		if err != nil {
			return err
		}
		// Python lets a file choose its encoding, and all that is read of it is ASCII.
		if text, err = document.Normalize(bytes.ToValidUTF8(text, []byte("?"))); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if r.texts[name] = string(text); language == pythonCode {
			r.python = append(r.python, python.File{Path: name, Text: r.texts[name]})
		} else {
			r.found.Include(shell.Read(name, r.texts[name]))
		}
		return nil
	})
}

type language int

const (
	notCode language = iota
	pythonCode
	shellCode
)

var pythonShebang = regexp.MustCompile(`^#!.*\bpython`)

func languageOf(path string, head []byte) language {
	switch extension := filepath.Ext(path); {
	case extension == ".py" || pythonShebang.Match(head):
		return pythonCode
	case extension == ".sh" || extension == ".bash" || shell.Recognizes(head):
		return shellCode
	default:
		return notCode
	}
}
