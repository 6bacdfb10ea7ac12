// Package deploy holds what Argo CD, Flux, Terraform and kustomize have in common: finding what a declaration
// refers to, installing a chart, and describing a cluster's releases to the policy.
package deploy

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/Masterminds/semver/v3"
	helm "helm.sh/helm/v3/pkg/chart"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/store"
)

// Mapping says which local folder stands for a repository or, if Chart is set, for a Helm chart.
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

// Mismatches says where a chart, or a dependency that a mapping supplied, is not of the version that was asked for.
func (m Mappings) Mismatches(loaded *helm.Chart, wanted release.Remote, file string) []release.Unread {
	var parts []release.Unread
	compare := func(have *helm.Chart, asked release.Remote) {
		if folder := m.folderOf(asked); folder != "" && !satisfies(have.Metadata.Version, asked.Version) {
			parts = append(parts, release.Unread{File: file, Expected: true, HidesNothing: true, Cause: fmt.Sprintf(
				"version %s of the chart %s is asked for, but %s was checked, which the settings' sources map it to in %s",
				asked.Version, have.Name(), have.Metadata.Version, folder)})
		}
	}
	compare(loaded, wanted)
	for _, declared := range loaded.Metadata.Dependencies {
		for _, subchart := range loaded.Dependencies() {
			if subchart.Name() == declared.Name {
				compare(subchart, release.Remote{URL: declared.Repository, Chart: declared.Name, Version: declared.Version})
			}
		}
	}
	return parts
}

// satisfies gives the benefit of the doubt to what is no version or range, such as a digest.
func satisfies(have, asked string) bool {
	version, versionErr := semver.NewVersion(have)
	wanted, wantedErr := semver.NewConstraint(asked)
	return versionErr != nil || wantedErr != nil || wanted.Check(version)
}

// folderOf also serves a chart whose name is the last part of its address in a registry.
func (m Mappings) folderOf(remote release.Remote) string {
	if remote.Chart != "" {
		return m.ChartFolder(remote.Chart, remote.URL)
	}
	if remote.Kind() != release.OCIArtifact {
		return ""
	}
	repository, name := path.Split(strings.TrimRight(remote.URL, "/"))
	return cmp.Or(m.ChartFolder(name, repository), m.ChartFolder(name, remote.URL))
}

// Finder finds on this machine what the input refers to: by the settings' sources, in the checkout, or in the cache.
type Finder struct {
	// Home holds the file that the user named. Its Root is empty outside a checkout.
	Home     safefs.Checkout
	Mappings Mappings
}

// CheckoutOf gives the git checkout of a file or folder, or else the folder that stands for one.
func CheckoutOf(path string) safefs.Checkout {
	if checkout, found := safefs.Find(path); found {
		return checkout
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		path = filepath.Dir(path)
	}
	return safefs.Around(path)
}

// Repository finds a git repository or an OCI artifact. A mapped folder or the checkout stands for any revision.
func (f Finder) Repository(remote release.Remote) (safefs.Checkout, error) {
	address := safefs.Address(remote.URL)
	if address == "" {
		return safefs.Checkout{}, errors.New("the repository's URL is empty")
	}
	for _, mapping := range f.Mappings {
		if mapping.Chart == "" && safefs.Address(mapping.RepoURL) == address {
			return safefs.Checkout{Root: mapping.Path}, nil
		}
	}
	if f.Home.Has(remote.URL) {
		return f.Home, nil
	}
	root, err := Fetched(remote)
	return safefs.Checkout{Root: root}, err
}

// Chart finds the folder or archive of a chart.
func (f Finder) Chart(remote release.Remote) (string, error) {
	if folder := f.Mappings.folderOf(remote); folder != "" {
		return folder, nil
	}
	if remote.URL == "" {
		return "", NotFollowedError("the chart " + remote.Chart + " has no repository; map it to a folder under sources in the settings")
	}
	if remote.Chart == "" {
		repository, err := f.Repository(remote)
		return repository.Root, err
	}
	return Fetched(remote)
}

// Fetched gives the cache's copy of a remote.
func Fetched(remote release.Remote) (string, error) {
	if IsAssumed(remote.URL + remote.Chart + remote.Version) {
		return "", NotFollowedError("where it comes from rests on a value that the input does not show")
	}
	if held, found := store.Find(remote); found {
		return held.Path, nil
	}
	return "", store.AbsentError{Remote: remote}
}

// NotFollowedError is input that lies beyond reach. It is reported as not checked, and is nobody's fault.
type NotFollowedError string

func (e NotFollowedError) Error() string { return string(e) }

// Unread words the part of a file that an error left unchecked.
func Unread(file, subject string, err error) release.Unread {
	part := release.Unread{File: file, Cause: subject + ": " + err.Error(), Expected: errors.As(err, new(NotFollowedError))}
	if absent, isAbsent := errors.AsType[store.AbsentError](err); isAbsent {
		part.Expected, part.Wanted = true, &absent.Remote
	}
	return part
}
