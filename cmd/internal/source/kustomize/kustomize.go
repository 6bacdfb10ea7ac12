// Package kustomize builds a kustomization without plugins, the network, or files outside its repository.
package kustomize

import (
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
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
)

// Options adjust a build.
type Options struct {
	// Within confines the build. By default that is the checkout around the kustomization, if there is one.
	Within *safefs.Checkout
	// Edit changes the top kustomization before the build, as `kustomize edit` would.
	Edit func(*types.Kustomization)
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

// Build builds the kustomization in folder.
func Build(folder string, options Options) (Result, error) {
	file, found := File(folder)
	if !found {
		return Result{}, fmt.Errorf("%s: no kustomization.yaml", folder)
	}
	top, err := safefs.Real(folder)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", folder, err)
	}
	if around, found := safefs.Find(folder); options.Within == nil && found {
		options.Within = &around
	}
	disk := &guardedDisk{FileSystem: filesys.MakeFsOnDisk(), Options: options, folder: folder, top: top}
	resources, err := run(disk)
	if err != nil && disk.refusal != nil {
		return Result{Inputs: disk.inputs}, fmt.Errorf("%s: %w", file, disk.refusal)
	}
	if err != nil {
		err = withoutContent(err)
		if len(disk.unread) > 0 {
			err = fmt.Errorf("%w (%s)", err, disk.unread[0].Cause)
		}
		return Result{Inputs: disk.inputs}, fmt.Errorf("%s: %w", file, err)
	}
	result := Result{Unread: disk.unread, Inputs: disk.inputs}
	for _, built := range resources {
		objects, err := convert(built, file)
		if err != nil {
			return result, fmt.Errorf("%s: %w", file, err)
		}
		result.Objects = append(result.Objects, objects...)
	}
	return result, nil
}

// oneBuild guards kustomize's global schema and the swap of the default transport.
var oneBuild sync.Mutex

func run(disk *guardedDisk) (resources []*resource.Resource, err error) {
	oneBuild.Lock()
	defer oneBuild.Unlock()

	// Kustomize downloads any path that is a URL, wherever it stands, and offers no switch against that.
	online := http.DefaultTransport
	http.DefaultTransport = offline{}
	defer func() {
		http.DefaultTransport = online
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize failed: %v", cause)
		}
	}()

	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(disk, disk.top)
	if err != nil {
		return nil, err
	}
	return built.Resources(), nil
}

type offline struct{}

func (offline) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("remote files are never fetched")
}

// convert makes an object of a resource, placed in the file that it came from.
func convert(built *resource.Resource, kustomization string) ([]manifest.Object, error) {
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
	objects, err := manifest.Parse(text, file)
	for i := range objects {
		objects[i].Line, objects[i].Lines = 1, linesOf(objects[i])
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
