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
	"regexp"
	"slices"
	"strings"
	"time"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
	"scopecheck/cmd/internal/safefs"
)

// Reader reads programs one after another. It holds on to the packages of the last, which the next may share.
// Its zero value is ready.
type Reader struct {
	loader program.Loader
	// digests holds that of the code in each repository.
	digests map[string][]byte
}

// Read gives the requests that the main package in a folder may make. Of code that does not load it gives the markers.
// What it finds is kept in the cache, under a digest of the repository's Go code and of this program.
func (r *Reader) Read(ctx context.Context, folder string) (found evidence.Evidence, err error) {
	absolute, err := safefs.Real(folder)
	if err != nil {
		return found, err
	}
	checkout := safefs.Around(absolute)
	file, err := r.cacheFile(checkout, absolute)
	if err != nil {
		return found, err
	}
	if text, err := os.ReadFile(file); err != nil || json.Unmarshal(text, &found) != nil {
		var isLasting bool
		if found, isLasting, err = r.analyse(ctx, absolute, checkout); err != nil {
			return found, fmt.Errorf("%s: %w", folder, err)
		} else if isLasting && file != "" {
			keep(file, found)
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

// keptFor is how long an entry stays, since every edit of a program makes a new one.
const keptFor = 30 * 24 * time.Hour

// keep heeds no error: a cache that cannot be written only costs time.
func keep(file string, found evidence.Evidence) {
	folder := filepath.Dir(file)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entryName.MatchString(entry.Name()) && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	if text, err := json.Marshal(found); err == nil && os.MkdirAll(folder, 0o700) == nil {
		_ = safefs.WriteWhole(file, text, 0o600)
	}
}

var entryName = regexp.MustCompile(`^[0-9a-f]{64}\.json$`)

// executable finds this program, since another build of it may read the same code differently.
var executable = os.Executable

// cacheFile gives the place in the cache for the program in a folder, or "" if there is no cache.
func (r *Reader) cacheFile(checkout safefs.Checkout, folder string) (string, error) {
	root, err := safefs.Real(checkout.Root)
	if err != nil {
		return "", err
	}
	if r.digests[root] == nil {
		code, err := digestOfCode(root)
		if err != nil {
			return "", err
		}
		r.digests = map[string][]byte{root: code}
	}
	below, _ := filepath.Rel(root, folder)
	digest := sha256.New()
	fmt.Fprintln(digest, string(r.digests[root]), below, os.Getenv("GOFLAGS"), os.Getenv("GOWORK"), os.Getenv("GOARCH"))
	cache, noCache := safefs.CacheFolder()
	// An executable starts with its build id.
	if self, _ := executable(); noCache == nil && addFile(digest, self, 1<<16) == nil {
		return filepath.Join(cache, "programs", fmt.Sprintf("%x.json", digest.Sum(nil))), nil
	}
	return "", nil
}

// digestOfCode also refuses code that a link brings in from outside, before the go command gets to read it.
func digestOfCode(root string) ([]byte, error) {
	digest := sha256.New()
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		below, _ := filepath.Rel(root, path)
		switch {
		case err != nil || below == ".":
		case entry.IsDir() && isPassedOver(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !isCode(entry.Name()):
		case entry.Type().IsRegular() && isVendored(below):
		default:
			if _, err := os.Stat(path); err == nil && !entry.Type().IsRegular() {
				if err := (safefs.Checkout{Root: root}).Admit(path); err != nil {
					return err
				}
			}
			// What cannot be read is no part of a program that loads.
			fmt.Fprintln(digest, below, addFile(digest, path, 1<<30) == nil)
		}
		return nil //nolint:nilerr // As above.
	})
	return digest.Sum(nil), err
}

// isDigested reports whether an edit in a folder changes the digest of a checkout's code.
func isDigested(checkout safefs.Checkout, folder string) bool {
	root, _ := safefs.Real(checkout.Root)
	below, _ := filepath.Rel(root, folder)
	return checkout.Holds(folder) && !isVendored(below) && !slices.ContainsFunc(strings.Split(filepath.ToSlash(below), "/"), isPassedOver)
}

func isPassedOver(folder string) bool {
	return folder != "." && strings.HasPrefix(folder, ".") || folder == "node_modules"
}

func isVendored(file string) bool {
	return filepath.Base(file) != "modules.txt" && slices.Contains(strings.Split(filepath.ToSlash(file), "/"), "vendor")
}

// isCode reports whether a file bears on what a program does. modules.txt stands for the vendored code.
func isCode(name string) bool {
	return filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") || slices.Contains([]string{"go.mod", "go.sum", "go.work", "modules.txt"}, name)
}

func addFile(digest hash.Hash, path string, most int64) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	size, err := io.Copy(digest, io.LimitReader(file, most))
	fmt.Fprintln(digest, size)
	return err
}
