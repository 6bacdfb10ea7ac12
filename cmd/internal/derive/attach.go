package derive

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang"
	"scopecheck/cmd/internal/derive/project"
	"scopecheck/cmd/internal/derive/reference"
	"scopecheck/cmd/internal/derive/table"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source"
)

// Attach has each release of the inputs carry the needs of the sources and references that its settings name, and of the
// programs beside it that its containers run. Each is read once for the whole run, a program when a render first runs it.
func Attach(ctx context.Context, inputs []source.Input) {
	read := &readings{ctx: ctx, done: map[string]*reading{}, projects: map[string]*project.Project{}}
	for i := range inputs {
		if err := read.attach(&inputs[i]); err != nil {
			inputs[i] = source.Input{Path: inputs[i].Path, Err: errors.Join(inputs[i].Err, err)}
		}
	}
}

// readings holds what has been read in one run.
type readings struct {
	ctx context.Context //nolint:containedctx // The renders that ask for a program carry none.
	// lock serves the renders of a search, which run side by side.
	lock     sync.Mutex
	done     map[string]*reading
	projects map[string]*project.Project
}

// reading is what one source or reference shows.
type reading struct {
	// name is the path that was read.
	name   string
	table  table.Table
	unread []release.Unread
	err    error
}

// phrase says what a reading has to do with a container.
func (r *reading) phrase() string {
	switch {
	case r.table.Origin == "reference":
		return "is compared with " + r.name
	case r.name == ".":
		return "runs the program in this folder"
	default:
		return "runs the program in " + r.name
	}
}

func (r *readings) once(key string, read func() *reading) *reading {
	if r.done[key] == nil {
		r.done[key] = read()
	}
	return r.done[key]
}

func (r *readings) attach(in *source.Input) error {
	named := map[string]map[string]table.Table{"source": {}, "reference": {}}
	var programs golang.Reader
	readSource := func(path string) *reading { return r.source(path, &programs) }
	for i, entry := range manifest.List(in.Settings.Content, "needs") {
		for key, read := range map[string]func(string) *reading{"source": readSource, "reference": readReference} {
			written := manifest.Text(entry, key)
			if _, isDone := named[key][written]; written == "" || isDone {
				continue
			}
			found := r.named(*in, key, written, read)
			if found.err != nil {
				return in.Settings.Errorf([]any{"needs", i, key}, "%s: %v", key, found.err)
			}
			named[key][written], in.UnreadSources = found.table, slices.Concat(in.UnreadSources, found.unread)
		}
	}
	in.Derive = r.newFinder(*in, named).describe
	return nil
}

// named reads the source or reference that the settings write under a key.
func (r *readings) named(in source.Input, key, written string, read func(path string) *reading) *reading {
	path, err := sourcePath(r.ctx, in, written)
	if unknown, isUnknown := errors.AsType[unknownSourceError](err); isUnknown {
		absent := table.Of(evidence.Evidence{}, key)
		absent.Unresolved = []string{"its " + key + ": " + string(unknown)}
		return &reading{table: absent}
	} else if err != nil {
		return &reading{err: err}
	}
	return r.once(key+" "+path, func() *reading { return read(path) })
}

// sourcePath keeps a source inside its repository: that of the settings, or a fetched one.
func sourcePath(ctx context.Context, in source.Input, written string) (string, error) {
	if remoteSource.MatchString(written) {
		return fetchedSource(ctx, in, written)
	}
	folder := filepath.Dir(in.Settings.Path)
	path := filepath.Join(folder, filepath.FromSlash(written))
	if filepath.IsAbs(written) {
		return "", errors.New(written + " must be relative to the folder of the settings")
	} else if !safefs.Around(folder).Holds(path) {
		return "", errors.New(written + " is outside the repository")
	}
	if path == "-" {
		path = "./-"
	}
	return path, nil
}

func (r *readings) source(path string, programs *golang.Reader) *reading {
	found, err := Read(r.ctx, []string{path}, Options{Go: programs})
	read := &reading{name: path, table: table.Of(found, "source"), err: err}
	for _, note := range found.Unread {
		read.unread = append(read.unread, release.Unread{File: note.At.String(), Cause: note.Text})
	}
	if len(found.Unread) > 0 {
		read.table.Unresolved = append(read.table.Unresolved, "not all of its source "+path+" could be read")
	}
	return read
}

// readReference takes what some manifests grant their one workload, or else all that their roles hold.
func readReference(path string) *reading {
	manifests, err := reference.Read(path)
	account := ""
	if accounts := manifests.Accounts(func(map[string]any) bool { return true }); len(accounts) == 1 {
		account = accounts[0]
	}
	found := manifests.Of(account)
	if err == nil && len(found.Requests) == 0 {
		err = errors.New(path + " holds no role with a rule")
	}
	return asReference(path, found, err)
}

func asReference(path string, found evidence.Evidence, err error) *reading {
	return &reading{name: path, table: table.Of(found, "reference"), err: err}
}
