package safefs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// CacheFolder is where scopecheck keeps what it fetched or worked out. The folder may not exist yet.
func CacheFolder() (string, error) {
	if folder := os.Getenv("SCOPECHECK_CACHE"); folder != "" {
		return filepath.Abs(folder)
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder, so set SCOPECHECK_CACHE: %w", err)
	}
	return filepath.Join(folder, "scopecheck"), nil
}

// WriteWhole replaces a file in one step, so that neither an interrupted run nor a concurrent one sees a part of it.
func WriteWhole(path string, content []byte, mode os.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(mode), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
