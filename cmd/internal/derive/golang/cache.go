package golang

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/safefs"
)

// Read gives the requests that the main package in a folder may make. Of code that does not load it gives the markers.
// What it finds is kept in the cache, under a digest of the repository's Go code and of this program.
func Read(ctx context.Context, folder string) (evidence.Evidence, error) {
	absolute, err := safefs.Real(folder)
	if err != nil {
		return evidence.Evidence{}, err
	}
	checkout := safefs.Around(absolute)
	root, err := safefs.Real(checkout.Root)
	if err != nil {
		return evidence.Evidence{}, err
	}
	file := cacheFile(root, absolute)
	var found evidence.Evidence
	if text, err := os.ReadFile(file); err != nil || json.Unmarshal(text, &found) != nil {
		var isLasting bool
		if found, isLasting, err = analyse(ctx, absolute, checkout); err != nil {
			return found, fmt.Errorf("%s: %w", folder, err)
		}
		if text, err := json.Marshal(found); err == nil && isLasting && file != "" && os.MkdirAll(filepath.Dir(file), 0o700) == nil {
			// A cache that cannot be written only costs time.
			_ = safefs.WriteWhole(file, text, 0o600)
		}
	}
	found.Relocate(func(file string) string {
		if !strings.HasPrefix(file, ".") {
			return file
		}
		return safefs.Like(folder, filepath.Join(absolute, filepath.FromSlash(file)))
	})
	return found, nil
}

// executable finds this program, since another build of it may read the same code differently.
var executable = os.Executable

// cacheFile gives the place in the cache for the program in a folder, or "" if there is none.
func cacheFile(root, folder string) string {
	cache, err := safefs.CacheFolder()
	self, _ := executable()
	digest := sha256.New()
	// An executable starts with its build id.
	if err != nil || addFile(digest, self, 1<<16) != nil {
		return ""
	}
	below, _ := filepath.Rel(root, folder)
	fmt.Fprintln(digest, below, os.Getenv("GOFLAGS"), os.Getenv("GOWORK"), os.Getenv("GOARCH"))
	if filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		below, _ := filepath.Rel(root, path)
		switch {
		case err != nil || below == ".":
			return err
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || filepath.Base(filepath.Dir(path)) == "vendor"):
			return fs.SkipDir
		case entry.IsDir() || !isCode(entry.Name()):
			return nil
		}
		fmt.Fprintln(digest, below)
		return addFile(digest, path, 1<<30)
	}) != nil {
		return ""
	}
	return filepath.Join(cache, "programs", fmt.Sprintf("%x.json", digest.Sum(nil)))
}

// isCode reports whether a file bears on what a program does. modules.txt stands for the vendored code.
func isCode(name string) bool {
	return filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") || slices.Contains([]string{"go.mod", "go.sum", "go.work", "modules.txt"}, name)
}

func addFile(digest hash.Hash, path string, most int64) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is no regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	size, err := io.Copy(digest, io.LimitReader(file, most))
	fmt.Fprintln(digest, size)
	return err
}
