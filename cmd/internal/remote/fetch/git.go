package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/store"
)

const (
	hostForm = `([A-Za-z0-9][\w.-]*|\[[0-9a-fA-F:]+\])`
	userForm = `(?:\w[\w.+-]*@)?`
	pathForm = `[\w./~+-]*`
)

// gitURLs are narrower than what git takes: no local path, no helper program, and nothing in which git might find
// another host than the first group holds. The second group holds the port.
var gitURLs = []*regexp.Regexp{
	regexp.MustCompile(`^https?://(?:[\w.~%:+=-]+@)?` + hostForm + `(:\d+)?(?:/[\w./~+%@-]*)?$`),
	regexp.MustCompile(`^(?:ssh|git)://` + userForm + hostForm + `(:\d+)?/` + pathForm + `$`),
	regexp.MustCompile(`^` + userForm + hostForm + `():/?[\w~]` + pathForm + `$`),
}

var commitName = regexp.MustCompile(`^[0-9a-f]{7,40}$`)

// gitServer is asked through the user's git, which knows their keys, helpers and proxies.
type gitServer struct {
	*fetcher
	remote           release.Remote
	url, hostAndPort string
}

// gitRefs holds the commit of each ref.
type gitRefs map[string]string

func (f *fetcher) newGitServer(remote release.Remote) (server, error) {
	url := strings.TrimSpace(remote.URL)
	if host, _, _ := strings.Cut(url, "/"); !strings.Contains(url, ":") && strings.Contains(host, ".") {
		url = "https://" + url
	}
	for _, form := range gitURLs {
		if parts := form.FindStringSubmatch(url); parts != nil {
			return gitServer{fetcher: f, remote: remote, url: url, hostAndPort: parts[1] + parts[2]}, nil
		}
	}
	return nil, errors.New("its URL is not that of a git server over HTTPS, HTTP, SSH or git's own protocol")
}

func (s gitServer) host() string { return s.hostAndPort }

func (s gitServer) resolve(ctx context.Context) (resolved, error) {
	refs, err := s.refs.get(s.url, func() (gitRefs, error) { return s.listRefs(ctx) })
	if err != nil {
		return resolved{}, err
	}
	ref, err := refs.find(s.remote)
	commit := refs[ref]
	if err != nil && commitName.MatchString(s.remote.Version) {
		ref, commit, err = s.remote.Version, s.remote.Version, nil
	}
	version, isTag := strings.CutPrefix(ref, release.Tags)
	if !isTag {
		version = commit
	}
	download := func(folder string) error { return s.download(ctx, ref, commit, folder) }
	return resolved{store.Revision{ID: commit, Version: version}, download}, err
}

var refLine = regexp.MustCompile(`(?m)^([0-9a-f]{40})\t(HEAD|refs/[^\s^:*]+)(?:\^\{\})?$`)

func (s gitServer) listRefs(ctx context.Context) (gitRefs, error) {
	scratch, err := s.newScratch(ctx)
	if err != nil {
		return nil, err
	}
	defer scratch.remove()
	var listing []byte
	err = s.retry(ctx, func(ctx context.Context) error {
		return scratch.read(ctx, func(output io.Reader) (err error) {
			listing, err = io.ReadAll(&bounded{ReadCloser: io.NopCloser(output), left: maxDownload})
			return err
		}, "ls-remote", "--", s.url)
	})
	refs := gitRefs{}
	// The commit of an annotated tag follows the tag itself, and so replaces it.
	for _, parts := range refLine.FindAllStringSubmatch(string(listing), -1) {
		refs[parts[2]] = parts[1]
	}
	return refs, err
}

// find tries a revision as a ref, in git's own order, and then as a range of tags.
func (r gitRefs) find(remote release.Remote) (string, error) {
	revision := cmp.Or(remote.Version, "HEAD")
	for _, prefix := range []string{"", "refs/", release.Tags, release.Branches} {
		if r[prefix+revision] != "" && strings.HasPrefix(prefix+revision, remote.Among) {
			return prefix + revision, nil
		}
	}
	if remote.Among == release.Branches {
		return "", fmt.Errorf("it has no branch %s", revision)
	}
	var tags []string
	for ref := range r {
		if tag, isTag := strings.CutPrefix(ref, release.Tags); isTag {
			tags = append(tags, tag)
		}
	}
	remote.Version = revision
	tag, err := pick(remote, tags)
	return release.Tags + tag, err
}

// download writes the files of a commit. No work tree is checked out, so no hook or filter runs.
func (s gitServer) download(ctx context.Context, ref, commit, folder string) error {
	scratch, err := s.newScratch(ctx)
	if err != nil {
		return err
	}
	defer scratch.remove()
	hasCommit := func() bool { return scratch.run(ctx, "cat-file", "-e", commit+"^{commit}") == nil }
	fetch := func(arguments ...string) error {
		return s.retry(ctx, func(ctx context.Context) error { return scratch.fetch(ctx, arguments...) })
	}
	err = fetch("--depth=1", "--", s.url, ref)
	// The whole history serves a short commit name, a server that gives no single commit, and a branch that has just moved.
	if _, gitDeclined := errors.AsType[gitError](err); gitDeclined || (err == nil && !hasCommit()) {
		everything := []string{"--", s.url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"}
		if err == nil {
			everything = append([]string{"--unshallow"}, everything...)
		}
		err = fetch(everything...)
	}
	if err != nil {
		return err
	}
	if !hasCommit() {
		return fmt.Errorf("it has no commit %s", commit)
	}
	return scratch.read(ctx, func(archive io.Reader) error { return unpack(archive, folder, keepTop) }, "archive", "--format=tar", commit)
}
