// Package safefs finds the git working tree around a file and keeps paths inside it.
package safefs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// ErrOutside reports a path that leaves its repository.
var ErrOutside = errors.New("outside the repository")

// Checkout is a working tree.
type Checkout struct {
	// Root is the top folder. It is relative if the path that led to it was.
	Root string
	// Remotes are the addresses of its remotes.
	Remotes []string
}

// Find returns the working tree that holds path, if one does. It reads git's files and runs nothing.
func Find(path string) (Checkout, bool) {
	folder, err := filepath.Abs(path)
	if err != nil {
		return Checkout{}, false
	}
	for {
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return Checkout{Root: Like(path, folder), Remotes: remotes(folder)}, true
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return Checkout{}, false
		}
		folder = parent
	}
}

// Like spells an absolute path relative to the working directory if model is relative.
func Like(model, absolute string) string {
	if filepath.IsAbs(model) {
		return absolute
	}
	here, err := Real(".")
	if err != nil {
		return absolute
	}
	relative, err := filepath.Rel(here, absolute)
	if err != nil {
		return absolute
	}
	return relative
}

// Has reports whether url names one of the checkout's remotes.
func (c Checkout) Has(url string) bool { return slices.Contains(c.Remotes, Address(url)) }

// Join returns the file at a slash-separated path from the root, unless ".." or a link leads it outside.
func (c Checkout) Join(path string) (string, error) {
	file := filepath.Join(c.Root, filepath.FromSlash(path))
	if !c.Holds(file) {
		return "", fmt.Errorf("%s is %w", path, ErrOutside)
	}
	return file, nil
}

// Holds reports whether file, which need not exist, lies in the checkout once links are followed.
func (c Checkout) Holds(file string) bool {
	root, rootErr := Real(c.Root)
	target, targetErr := Real(file)
	if rootErr != nil || targetErr != nil {
		return false
	}
	relative, err := filepath.Rel(root, target)
	return err == nil && filepath.IsLocal(relative)
}

// IsLink reports whether path is a symbolic link.
func IsLink(path string) bool {
	info, err := os.Lstat(filepath.Clean(path))
	return err == nil && info.Mode()&os.ModeSymlink != 0
}

// Real makes path absolute and follows the links in the part of it that exists.
func Real(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if !errors.Is(err, os.ErrNotExist) || filepath.Dir(absolute) == absolute {
		return resolved, err
	}
	parent, err := Real(filepath.Dir(absolute))
	return filepath.Join(parent, filepath.Base(absolute)), err
}

var (
	urlForm = regexp.MustCompile(`^[a-z][a-z0-9+.-]*://(?:[^/]*@)?([^/:]*)(?::\d*)?(.*)$`)
	scpForm = regexp.MustCompile(`^(?:[^/]*@)?([^/:]+):(.*)$`)
)

// Address reduces a repository's URL to host/path: no scheme, user, password, port or ".git".
// Two URLs name one repository when their addresses are equal, and an address is safe to print.
func Address(url string) string {
	address := strings.ToLower(strings.TrimSpace(url))
	for _, form := range []*regexp.Regexp{urlForm, scpForm} {
		if parts := form.FindStringSubmatch(address); parts != nil {
			address = parts[1] + "/" + strings.TrimLeft(parts[2], "/:")
			break
		}
	}
	return strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
}

var remoteURL = regexp.MustCompile(`(?i)^(?:push)?url\s*=\s*"?([^"\s]+)`)

func remotes(root string) []string {
	config, err := os.ReadFile(filepath.Join(gitFolder(root), "config"))
	if err != nil {
		return nil
	}
	var addresses []string
	inRemote := false
	for line := range strings.Lines(string(config)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inRemote = strings.HasPrefix(strings.ToLower(line), "[remote ")
		} else if parts := remoteURL.FindStringSubmatch(line); inRemote && parts != nil {
			addresses = append(addresses, Address(parts[1]))
		}
	}
	return addresses
}

// gitFolder follows the pointers that a submodule or a linked worktree has in place of .git.
func gitFolder(root string) string {
	folder := filepath.Join(root, ".git")
	if pointer, err := os.ReadFile(folder); err == nil {
		folder = from(root, strings.TrimPrefix(string(pointer), "gitdir:"))
	}
	if pointer, err := os.ReadFile(filepath.Join(folder, "commondir")); err == nil {
		folder = from(folder, string(pointer))
	}
	return folder
}

func from(base, pointer string) string {
	pointer = strings.TrimSpace(pointer)
	if filepath.IsAbs(pointer) {
		return pointer
	}
	return filepath.Join(base, pointer)
}
