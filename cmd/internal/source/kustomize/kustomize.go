// Package kustomize builds a kustomization without plugins, the network, or files outside its repository.
package kustomize

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/deploy"
)

// Options adjust a build.
type Options struct {
	// Options serve helmCharts and remote bases.
	deploy.Options
	// Within confines the build. By default that is the checkout around the kustomization, if there is one.
	Within *safefs.Checkout
	// Edit changes the top kustomization before the build, as `kustomize edit` would.
	Edit func(*types.Kustomization)
	// Generate, if set, builds as Flux does: a folder needs no kustomization, and is then made of the files and folders
	// that this admits; and a kustomization may name files above its own folder.
	Generate func(path string, isFolder bool) bool
	// Files, if set, are all that the build sees: the real file for each path of a tree that lies nowhere on disk.
	Files map[string]string
}

// IsFile reports whether path has the name of a kustomization file.
func IsFile(path string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(path))
}

// File returns the kustomization file in folder, if it has one.
func File(folder string) (string, bool) {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		file := filepath.Join(folder, name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return file, true
		}
	}
	return "", false
}

// In reports whether a folder has a kustomization file.
func In(folder string) bool {
	_, found := File(folder)
	return found
}

// IsComponent reports whether a kustomization file is a Component, which builds only as a part of another.
func IsComponent(file string) bool {
	text, _ := document.ReadRegular(file)
	var kustomization types.Kustomization
	return kustomization.Unmarshal(text) == nil && kustomization.Kind == types.ComponentKind
}

// Result is a built kustomization.
type Result struct {
	Objects []manifest.Object
	// Unread lists the remote bases and Helm charts that were left out.
	Unread []release.Unread
	// Inputs are the real paths of the files that the build read.
	Inputs []string
}

// Build builds the kustomization in folder. What speaks of a remote part that was left out does not stop the rest.
func Build(ctx context.Context, folder string, options Options) (result Result, err error) {
	if around, found := safefs.Find(folder); options.Within == nil && found {
		options.Within = &around
	}
	for level := strict; level <= noReferences; level++ {
		disk, diskErr := newDisk(ctx, folder, options, level)
		if diskErr != nil {
			return result, fmt.Errorf("%s: %w", folder, diskErr)
		}
		if result, err = disk.build(); err == nil || disk.refusal != nil || disk.lacksFile || len(disk.unread) == 0 {
			return result, err
		}
	}
	// What is left may well be a fault of the part that is absent.
	cause := deploy.NotFollowedError(strings.TrimPrefix(err.Error(), result.Unread[0].File+": "))
	result.Unread = append(result.Unread, deploy.Unread(result.Unread[0].File, "the rest does not build without it", cause))
	return result, nil
}

// Transform passes objects through a kustomization's patches and images, as a post-renderer does.
func Transform(ctx context.Context, objects []manifest.Object, kustomization types.Kustomization) ([]manifest.Object, error) {
	disk, err := newDisk(ctx, ".", Options{Files: map[string]string{}}, strict)
	if err != nil {
		return nil, err
	}
	for _, object := range objects {
		kustomization.Resources = append(kustomization.Resources, disk.add(disk.top, madeFile{object: &object}))
	}
	text, err := json.Marshal(kustomization)
	if err != nil {
		return nil, err
	}
	file := filepath.Join(disk.top, konfig.DefaultKustomizationFileName())
	disk.made[file] = madeFile{text: text}
	return disk.objectsOf(file)
}

func (d *guardedDisk) build() (result Result, err error) {
	file := d.kustomizationIn(d.top)
	switch {
	case file != "":
	case !d.IsDir(d.top):
		return result, fmt.Errorf("%s: no such folder", d.folder)
	case d.Generate == nil:
		return result, fmt.Errorf("%s: no kustomization.yaml", d.folder)
	default:
		if file, err = d.generate(); err != nil {
			return result, document.FileError(d.folder, err)
		}
	}
	objects, err := d.objectsOf(file)
	if d.leniency == noReferences {
		d.leaveOut(release.Unread{File: d.shown(file), Expected: true, Cause: "it was built without its replacements, vars and merging generators"})
	}
	result = Result{Objects: objects, Unread: d.unread, Inputs: d.inputs}
	if err != nil {
		return result, fmt.Errorf("%s: %w", d.shown(file), err)
	}
	return result, nil
}

func (d *guardedDisk) objectsOf(kustomization string) ([]manifest.Object, error) {
	resources, err := run(d)
	if err != nil {
		return nil, cmp.Or(d.refusal, withoutContent(err))
	}
	var all []manifest.Object
	for _, built := range resources {
		objects, err := d.convert(built, kustomization)
		if err != nil {
			return nil, err
		}
		all = append(all, objects...)
	}
	return all, nil
}

// oneBuild guards kustomize's global schema and the swaps of the default transport and of standard error.
var oneBuild sync.Mutex

func run(disk *guardedDisk) (resources []*resource.Resource, err error) {
	oneBuild.Lock()
	defer oneBuild.Unlock()

	// Kustomize downloads any path that is a URL, wherever it stands, and offers no switch against that.
	// It also prints a warning for each deprecated field; a nil file takes no writes.
	online, stderr := http.DefaultTransport, os.Stderr
	http.DefaultTransport, os.Stderr = offline{}, nil
	defer func() {
		http.DefaultTransport, os.Stderr = online, stderr
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize failed: %v", cause)
		}
	}()

	options := krusty.MakeDefaultOptions()
	if disk.Generate != nil {
		options.LoadRestrictions = types.LoadRestrictionsNone
	}
	built, err := krusty.MakeKustomizer(options).Run(disk, disk.top)
	if err != nil {
		return nil, err
	}
	return built.Resources(), nil
}

type offline struct{}

func (offline) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("a remote file is never fetched for this field")
}

// convert makes an object of a resource, placed in the file that it came from.
func (d *guardedDisk) convert(built *resource.Resource, kustomization string) ([]manifest.Object, error) {
	file := kustomization
	if origin, err := built.GetOrigin(); err == nil && origin != nil && origin.Path+origin.ConfiguredIn != "" {
		file = filepath.Join(filepath.Dir(kustomization), origin.Path+origin.ConfiguredIn)
	}
	if err := built.SetOrigin(nil); err != nil {
		return nil, err
	}
	text, err := built.MarshalJSON()
	if err != nil {
		return nil, withoutContent(err)
	}
	objects, err := manifest.Parse(text, d.shown(file))
	for i := range objects {
		objects[i].Line, objects[i].Lines = 1, linesOf(objects[i])
		if original := d.made[file].object; original != nil {
			body, digest := objects[i].Body, objects[i].Digest
			objects[i] = *original
			objects[i].Body, objects[i].Digest = body, digest
		}
	}
	return objects, err
}

// linesOf finds a field in the object's base, which a build may have given a prefix or a suffix.
func linesOf(object manifest.Object) manifest.LineFinder {
	return func(path ...any) (string, int) {
		text, _ := document.ReadRegular(object.File)
		bases, _ := manifest.Parse(text, object.File)
		var best manifest.Object
		for _, base := range bases {
			if base.Kind() == object.Kind() && strings.Contains(object.Name(), base.Name()) && len(base.Name()) > len(best.Name()) {
				best = base
			}
		}
		if best.Lines == nil {
			return object.File, max(best.Line, 1)
		}
		return best.Lines(path...)
	}
}
