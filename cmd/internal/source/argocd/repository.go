package argocd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/safefs"
)

// Mapping says which local folder stands for a git repository or, if Chart is set, for a Helm chart.
type Mapping struct {
	// RepoURL may be empty for a chart: it then matches that chart in any repository.
	RepoURL string
	Chart   string
	Path    string
}

// Mappings are tried in order.
type Mappings []Mapping

// ChartFolder returns the folder that stands for a chart of a Helm repository, or "".
func (m Mappings) ChartFolder(name, repository string) string {
	for _, mapping := range m {
		if mapping.Chart == name && (mapping.RepoURL == "" || safefs.Address(mapping.RepoURL) == safefs.Address(repository)) {
			return mapping.Path
		}
	}
	return ""
}

// notLocalError is input that lies beyond this machine. It is reported as not checked, and is nobody's fault.
type notLocalError string

func (e notLocalError) Error() string { return string(e) }

// repositories finds the local copy of a source.
type repositories struct {
	// home holds the file that the user named. Its Root is empty outside a checkout.
	home     safefs.Checkout
	mappings Mappings
}

func (r repositories) git(url string) (safefs.Checkout, error) {
	address := safefs.Address(url)
	if address == "" {
		return safefs.Checkout{}, errors.New("repoURL is empty")
	}
	for _, mapping := range r.mappings {
		if mapping.Chart == "" && safefs.Address(mapping.RepoURL) == address {
			return safefs.Checkout{Root: mapping.Path}, nil
		}
	}
	if r.home.Has(url) {
		return r.home, nil
	}
	if isAssumed(url) {
		return safefs.Checkout{}, errors.New("repoURL comes from a label or annotation that the cluster Secret in --cluster lacks")
	}
	return safefs.Checkout{}, notLocalError(fmt.Sprintf(
		"the repository %s is not a remote of this checkout; map it to a folder under sources in the settings", address))
}

func (r repositories) chart(name, url string) (safefs.Checkout, error) {
	if folder := r.mappings.ChartFolder(name, url); folder != "" {
		return safefs.Checkout{Root: folder}, nil
	}
	return safefs.Checkout{}, notLocalError(fmt.Sprintf(
		"the chart %s of %s is not fetched; map it to a folder under sources in the settings",
		name, cmp.Or(safefs.Address(url), "a Helm repository")))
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
