package derive

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source"
)

// derivation is what one source folder shows.
type derivation struct {
	// facts holds needs and unresolved, as the policy reads them from context.derived[SOURCE].
	facts  any
	unread []release.Unread
	err    error
}

// Attach derives the needs of each source that the inputs' settings name, once for the whole run.
func Attach(ctx context.Context, inputs []source.Input) {
	done := map[string]derivation{}
	for i := range inputs {
		if err := attach(ctx, &inputs[i], done); err != nil {
			inputs[i] = source.Input{Path: inputs[i].Path, Err: errors.Join(inputs[i].Err, err)}
		}
	}
}

func attach(ctx context.Context, in *source.Input, done map[string]derivation) error {
	derived := map[string]any{}
	for i, entry := range manifest.List(in.Settings.Content, "needs") {
		written := manifest.Text(entry, "source")
		if written == "" || derived[written] != nil {
			continue
		}
		path, err := sourcePath(ctx, *in, written)
		if unknown, isUnknown := errors.AsType[unknownSourceError](err); isUnknown {
			derived[written] = map[string]any{"needs": []any{}, "unresolved": []any{"its source: " + string(unknown)}}
			continue
		}
		if _, isDone := done[path]; err == nil && !isDone {
			done[path] = deriveFrom(ctx, path)
		}
		if err = errors.Join(err, done[path].err); err != nil {
			return in.Settings.Errorf([]any{"needs", i, "source"}, "source: %v", err)
		}
		derived[written], in.UnreadSources = done[path].facts, slices.Concat(in.UnreadSources, done[path].unread)
	}
	in.Derived = derived
	return nil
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

func deriveFrom(ctx context.Context, path string) derivation {
	found, err := Read(ctx, []string{path}, Options{})
	if err != nil {
		return derivation{err: err}
	}
	var result derivation
	unresolved := []string{}
	for _, note := range found.Unresolved {
		unresolved = append(unresolved, "its source, at "+note.String())
	}
	for _, note := range found.Unread {
		result.unread = append(result.unread, release.Unread{File: note.At.String(), Cause: note.Text})
	}
	if len(found.Unread) > 0 {
		unresolved = append(unresolved, "not all of its source "+path+" could be read")
	}
	text, err := json.Marshal(map[string]any{"needs": found.Needs(), "unresolved": unresolved})
	result.err = errors.Join(err, json.Unmarshal(text, &result.facts))
	return result
}
