package flux

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/deploy"
)

const (
	gitKind = "GitRepository"
	ociKind = "OCIRepository"
	// bootstrapName is that of the source that `flux bootstrap` makes.
	bootstrapName = "flux-system"
)

func checkoutOf(file string) safefs.Checkout {
	if checkout, found := safefs.Find(file); found {
		return checkout
	}
	return safefs.Around(filepath.Dir(file))
}

func (k key) isBootstrap() bool { return k.kind == gitKind && k.name == bootstrapName }

func (e *expansion) hasSource(at key) bool {
	_, found := e.find(at)
	_, _, generated := e.generatorOf(at)
	return found || generated || at.isBootstrap()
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
	object, found := e.find(at)
	spec := manifest.Table(object.Body, "spec")
	switch {
	case !found && at.isBootstrap():
		return newTree(e.finder.Home, nil)
	case !found:
		return tree{err: absentSource(at)}
	case at.kind != gitKind && at.kind != ociKind:
		return tree{err: deploy.NotFollowedError(fmt.Sprintf("its source is the %s, whose content cannot be fetched", at))}
	}
	finder := e.finder
	if e.isCheckout(at, object) {
		finder.Home.Remotes = []string{safefs.Address(manifest.Text(spec, "url"))}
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

// isCheckout knows this repository in a fork or a copy without remotes: its source deploys the file that defines it.
func (e *expansion) isCheckout(at key, source manifest.Object) bool {
	return at.isBootstrap() && slices.ContainsFunc(e.units, func(u *unit) bool {
		return u.parent == nil && u.reference(u.spec["sourceRef"]) == at && deploysFile(u.declaration, source.File)
	})
}

// remoteOf reads a GitRepository or an OCIRepository, with the source controller's precedence and defaults.
func remoteOf(source manifest.Object) release.Remote {
	spec := manifest.Table(source.Body, "spec")
	ref := func(field string) string { return manifest.Text(spec, "ref", field) }
	remote := release.Remote{URL: manifest.Text(spec, "url")}
	if source.Kind() == gitKind {
		remote.Version = cmp.Or(ref("commit"), ref("name"), ref("semver"), ref("tag"), ref("branch"), "master")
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
