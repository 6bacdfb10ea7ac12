package argocd

import (
	"errors"
	"io/fs"
	"os"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/deploy"
)

// repositories finds the local copy of a source.
type repositories struct{ deploy.Finder }

func (r repositories) git(url, revision string) (safefs.Checkout, error) {
	if url == "" {
		return safefs.Checkout{}, errors.New("repoURL is empty")
	}
	if isAssumed(url) {
		return safefs.Checkout{}, errors.New("repoURL comes from a label or annotation that the cluster Secret in --cluster lacks")
	}
	return r.Repository(remoteOf(url, "", revision))
}

func remoteOf(url, chart, revision string) release.Remote {
	if isAssumed(revision) {
		revision = standIn
	} else if revision == "HEAD" {
		revision = ""
	}
	return release.Remote{URL: url, Chart: chart, Version: revision}
}

// readInside reads a regular file by its path from the repository's root. Its errors leave the naming to the caller.
func readInside(repository safefs.Checkout, name string) ([]byte, error) {
	file, err := repository.Join(name)
	if err != nil {
		return nil, safefs.ErrOutside
	}
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fs.ErrNotExist
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	stream, err := os.Open(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer stream.Close()
	return document.Read(stream, "reading")
}
