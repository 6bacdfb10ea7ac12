// Package store keeps what `scopecheck fetch` brought, and finds it again without a connection.
//
// Each remote has a folder in the cache. It holds one folder for each content that was fetched, which never changes,
// and one small file for each version, range or branch that was asked for, which says what that last resolved to.
package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
)

// Copy is a remote in the cache. Nobody may write to it.
type Copy struct {
	// Path is a folder: an unpacked chart or artifact, or a repository's root. For a plain file it is that file.
	Path string
	// Version is what the wanted version resolved to: a chart's version, a tag or a commit.
	Version string
}

// Revision is one content of a remote.
type Revision struct {
	// ID stands for that content for good: a commit, a digest or a chart's version.
	ID      string `json:"id"`
	Version string `json:"version"`
}

// Find gives the copy that the last fetch of a remote brought. A range is never answered by a version that happens
// to be there, since the deployer may pick a newer one.
func Find(remote release.Remote) (Copy, bool) {
	note(remote)
	home, err := homeOf(remote)
	if err != nil {
		return Copy{}, false
	}
	var revision Revision
	if text, err := os.ReadFile(home.pointer(remote)); err != nil || json.Unmarshal(text, &revision) != nil {
		return Copy{}, false
	}
	return home.copyOf(remote, revision)
}

// Absent words the part of a file that cannot be read until a remote is fetched.
func Absent(file string, remote release.Remote) release.Unread {
	return release.Unread{File: file, Cause: AbsentError{remote}.Error(), Expected: true, Wanted: &remote}
}

// AbsentError is Absent for a reader that passes errors up.
type AbsentError struct{ Remote release.Remote }

func (e AbsentError) Error() string {
	return e.Remote.String() + " is not fetched; run `scopecheck fetch` on the same paths first"
}

// home is the folder of one remote, whatever its version.
type home string

func homeOf(remote release.Remote) (home, error) {
	cache, err := safefs.CacheFolder()
	identity := []string{strconv.Itoa(int(remote.Kind())), remote.Address(), remote.Layer}
	if _, query, found := strings.Cut(remote.URL, "?"); found {
		identity = append(identity, query)
	}
	// What came without TLS never stands in for what would come with it.
	if strings.HasPrefix(remote.URL, "http://") || strings.HasPrefix(remote.URL, "git://") {
		identity = append(identity, "plain")
	}
	// The dot keeps a cache that lies in a checked folder from being taken for input.
	return home(filepath.Join(cache, ".fetched", fileName(path.Base(remote.Address()), identity...))), err
}

func (h home) pointer(remote release.Remote) string {
	return filepath.Join(string(h), ".resolved", fileName(remote.Version, remote.Among+remote.Version, remote.TagFilter))
}

func (h home) content(revision Revision) string {
	return filepath.Join(string(h), fileName(revision.ID, revision.ID))
}

func (h home) copyOf(remote release.Remote, revision Revision) (Copy, bool) {
	found := Copy{Path: h.content(revision), Version: revision.Version}
	if remote.File {
		found.Path = filepath.Join(found.Path, FileName(remote))
	}
	if _, err := os.Stat(found.Path); err != nil {
		return Copy{}, false
	}
	return found, true
}

// FileName is the name under which a plain file is kept.
func FileName(remote release.Remote) string { return plain(path.Base(remote.Address())) }

// fileName is a label for people to read, and a hash that keeps different identities apart on any file system.
func fileName(label string, identity ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", identity))
	label = plain(label)
	return fmt.Sprintf("%s-%x", label[:min(len(label), 24)], sum[:10])
}

var unsafeInName = regexp.MustCompile(`^\.|^$|[^\w.+-]`)

func plain(name string) string { return unsafeInName.ReplaceAllString(name, "_") }
