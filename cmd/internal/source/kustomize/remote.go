package kustomize

import (
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/deploy"
)

// remoteEntry matches every spelling that kustomize would download or clone.
var remoteEntry = regexp.MustCompile(`(?i)^(git::|[a-z][a-z0-9+.-]*://|[a-z][a-z0-9-]*@|github\.com[/:])`)

// localize replaces what is remote in a kustomization by its copy on this machine, or leaves it out.
func (d *guardedDisk) localize(k *types.Kustomization, file string) {
	//nolint:staticcheck // Kustomize still follows the deprecated bases.
	for _, entries := range []*[]string{&k.Resources, &k.Bases, &k.Components, &k.Generators, &k.Transformers, &k.Validators} {
		var local []string
		for _, entry := range *entries {
			if entry, found := d.localEntry(entry, file); found {
				local = append(local, entry)
			}
		}
		*entries = local
	}
	var patches []types.Patch
	for _, patch := range k.Patches {
		var found bool
		if patch.Path, found = d.localEntry(patch.Path, file); found {
			patches = append(patches, patch)
		}
	}
	k.Patches = patches
}

func (d *guardedDisk) localEntry(entry, file string) (string, bool) {
	folder := filepath.Dir(file)
	if !remoteEntry.MatchString(entry) {
		return entry, true
	}
	if d.Exists(filepath.Join(folder, entry)) {
		return "./" + entry, true
	}
	remote, inside := parseRemote(entry)
	target, err := d.copyOf(remote, inside)
	if err != nil {
		d.leaveOut(deploy.Unread(d.shown(file), "a remote resource", err))
		return "", false
	}
	// Kustomize takes a folder from anywhere, but a file only from below the kustomization.
	if info, err := os.Stat(target); err == nil && !info.IsDir() {
		return d.add(folder, madeFile{real: target}), true
	}
	relative, err := filepath.Rel(folder, target)
	return relative, err == nil
}

func (d *guardedDisk) copyOf(remote release.Remote, inside string) (string, error) {
	if remote.File {
		return deploy.Fetched(remote)
	}
	if d.Files != nil {
		return "", deploy.NotFollowedError(remote.String() + " is not followed from a generated artifact")
	}
	// Another revision of this repository is no part of the checkout.
	repository, err := deploy.Finder{Mappings: d.Mappings}.Repository(remote)
	if err != nil {
		return "", err
	}
	d.elsewhere = append(d.elsewhere, repository)
	target, err := repository.Join(inside)
	if err != nil {
		return "", err
	}
	return safefs.Real(target)
}

var hostPart = regexp.MustCompile(`(?i)^(?:[a-z][a-z0-9+.-]*://[^/]*/|[a-z][a-z0-9-]*@[^/:]*[/:]|github\.com[/:])`)

// parseRemote splits an entry as kustomize does: into a repository at a revision, and a path in it.
func parseRemote(entry string) (remote release.Remote, inside string) {
	address, rawQuery, _ := strings.Cut(strings.TrimPrefix(entry, "git::"), "?")
	query, _ := url.ParseQuery(rawQuery)
	host := hostPart.FindString(address)
	rest, revision := address[len(host):], cmp.Or(query.Get("ref"), query.Get("version"))
	isWeb := strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
	if isWeb && !strings.Contains(rest, "//") && slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(rest)) {
		return release.Remote{URL: entry, File: true}, ""
	}
	if strings.HasPrefix(strings.ToLower(host), "github.com") {
		host = "https://github.com/"
	}
	end := repositoryEnd(rest)
	return release.Remote{URL: host + rest[:end], Version: revision}, strings.Trim(rest[end:], "/")
}

// repositoryEnd goes by the marks _git/, // and .git, and else takes two segments.
func repositoryEnd(rest string) int {
	segments := func(from, count int) int {
		parts := strings.SplitN(rest[from:], "/", count+1)
		return from + len(strings.Join(parts[:min(count, len(parts))], "/"))
	}
	if at := strings.Index(rest, "_git/"); at >= 0 {
		return segments(at, 2)
	}
	if at := strings.Index(rest, "//"); at >= 0 {
		return at
	}
	if at := strings.Index(rest, ".git"); at >= 0 {
		return at + len(".git")
	}
	return segments(0, 2)
}
