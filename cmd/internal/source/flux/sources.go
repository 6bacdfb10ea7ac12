package flux

import (
	"cmp"
	"errors"
	"fmt"
	"path"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/deploy"
)

const (
	gitKind = "GitRepository"
	ociKind = "OCIRepository"
)

// IsSource reports whether object tells Flux where a repository is.
func IsSource(object manifest.Object) bool { return object.Group() == "source.toolkit.fluxcd.io" }

func (e *expansion) hasSource(at key) bool {
	_, found := e.find(at)
	_, _, generated := e.generatorOf(at)
	_, synced := e.synced[at]
	return found || generated || synced || at.name == bootstrapName
}

// source finds the object of a source. One that the cluster is not seen to get may lie elsewhere in the user's paths.
func (e *expansion) source(at key) (manifest.Object, bool) {
	if object, found := e.find(at); found {
		return object, true
	}
	if object, found := e.synced[at]; found {
		return object, true
	}
	var match manifest.Object
	for _, object := range e.Beside {
		if object.Kind() != at.kind || object.Name() != at.name || object.Namespace(at.namespace) != at.namespace {
			continue
		}
		if match.Body != nil && remoteOf(match) != remoteOf(object) {
			return manifest.Object{}, false
		}
		match = object
	}
	return match, match.Body != nil
}

// open finds a source's content. It is not for concurrent use.
func (e *expansion) open(at key) tree {
	if _, opened := e.trees[at]; !opened {
		e.trees[at] = tree{err: fmt.Errorf("the %s includes itself", at)}
		e.trees[at] = e.read(at)
	}
	return e.trees[at]
}

func (e *expansion) read(at key) tree {
	if generator, artifact, found := e.generatorOf(at); found {
		return e.generate(generator, artifact)
	}
	if own, isOwn := e.ownFolder(at); isOwn {
		found := newTree(own, nil)
		found.standsIn = at.kind != gitKind
		return found
	}
	object, found := e.source(at)
	spec := manifest.Table(object.Body, "spec")
	switch {
	case !found:
		return tree{err: absentSource(at)}
	case at.kind != gitKind && at.kind != ociKind:
		return tree{err: deploy.NotFollowedError(fmt.Sprintf("its source is the %s, whose content cannot be fetched", at))}
	}
	finder := e.finder
	if e.isCheckout(at, object) {
		finder.Home.Remotes = []string{safefs.Address(manifest.Text(spec, "url"))}
	}
	if e.isAnotherBranch(at, object) {
		finder.Home.Remotes = nil
	}
	checkout, err := finder.Repository(remoteOf(object))
	if err != nil {
		return tree{err: err}
	}
	return e.withIncluded(newTree(checkout, spec["ignore"]), at, manifest.List(spec, "include"))
}

func absentSource(at key) error {
	if at.name == "" {
		return errors.New("it names no source")
	}
	return deploy.NotFollowedError(fmt.Sprintf("its source, the %s, is not in the input; check them together", at))
}

// filled reads a field, with a stand-in for each variable that no Kustomization has replaced.
func filled(fields any, path ...string) string {
	return manifest.Text(hideVariables(manifest.Text(fields, path...)))
}

// remoteOf reads a source, with the source controller's precedence and defaults.
func remoteOf(source manifest.Object) release.Remote {
	spec := manifest.Table(source.Body, "spec")
	ref := func(field string) string { return filled(spec, "ref", field) }
	remote := release.Remote{URL: filled(spec, "url")}
	if source.Kind() == gitKind {
		remote.Version = cmp.Or(ref("commit"), ref("name"), ref("semver"), ref("tag"), ref("branch"), "master")
		switch {
		case ref("commit")+ref("name") != "":
		case ref("semver")+ref("tag") != "":
			remote.Among = release.Tags
		default:
			remote.Among = release.Branches
		}
		return remote
	}
	remote.Version = cmp.Or(ref("digest"), ref("semver"), ref("tag"), "latest")
	remote.TagFilter, remote.Layer = ref("semverFilter"), manifest.Text(spec, "layerSelector", "mediaType")
	return remote
}

// withIncluded lays the repositories that a GitRepository includes into it.
func (e *expansion) withIncluded(own tree, at key, includes []any) tree {
	if len(includes) == 0 {
		return own
	}
	files := own.list()
	for _, include := range includes {
		other := at
		other.name = manifest.Text(include, "repository", "name")
		included := e.open(other)
		if included.err != nil {
			return included
		}
		included.copyTo(files, path.Join(".", manifest.Text(include, "fromPath"), "**"), cmp.Or(manifest.Text(include, "toPath"), other.name), nil)
	}
	return tree{files: files}
}
