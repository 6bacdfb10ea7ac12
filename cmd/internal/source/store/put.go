package store

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
)

// Put makes files the copy of a remote, as a fetch that resolved to this version would. It serves tests and benchmarks,
// which set SCOPECHECK_CACHE first. A plain file goes by the name that FileName gives.
func Put(remote release.Remote, version string, files fs.FS) (Copy, error) {
	return Keep(remote, Revision{ID: version, Version: version}, func(folder string) error { return os.CopyFS(folder, files) })
}

// Keep records that a remote resolves to a revision. Unless the cache has that content, fill writes it into an empty
// folder, which then takes its place in one step: neither an interrupted run nor a concurrent one sees a part of it.
func Keep(remote release.Remote, revision Revision, fill func(folder string) error) (Copy, error) {
	home, err := homeOf(remote)
	if err != nil {
		return Copy{}, err
	}
	if _, held := home.copyOf(remote, revision); !held {
		if err := home.add(remote, revision, fill); err != nil {
			return Copy{}, err
		}
	}
	kept, held := home.copyOf(remote, revision)
	if !held {
		return Copy{}, &fs.PathError{Op: "keep", Path: home.content(revision), Err: fs.ErrNotExist}
	}
	pointer, err := json.Marshal(revision)
	if err != nil {
		return Copy{}, err
	}
	return kept, safefs.WriteWhole(home.pointer(remote), pointer, 0o644)
}

func (h home) add(remote release.Remote, revision Revision, fill func(folder string) error) error {
	if err := os.MkdirAll(string(h), 0o755); err != nil {
		return err
	}
	drafts, err := os.MkdirTemp(string(h), ".draft-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(drafts)
	draft := filepath.Join(drafts, "content")
	if err := os.Mkdir(draft, 0o755); err != nil {
		return err
	}
	if err := fill(draft); err != nil {
		return err
	}
	if err := markAsCheckout(draft, remote); err != nil {
		return err
	}
	err = os.Rename(draft, h.content(revision))
	if _, anotherRunWon := h.copyOf(remote, revision); anotherRunWon {
		return nil
	}
	return err
}

// markAsCheckout makes safefs take the copy for a repository of its own, so that no path in it leads to the files around it.
func markAsCheckout(folder string, remote release.Remote) error {
	mark := filepath.Join(folder, ".git")
	if err := os.MkdirAll(mark, 0o755); err != nil || remote.Kind() != release.GitRepository {
		return err
	}
	return os.WriteFile(filepath.Join(mark, "config"), []byte("[remote \"origin\"]\n\turl = https://"+safefs.Address(remote.URL)+"\n"), 0o644)
}
