package kustomize

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
)

// These bound a build whose bases take each other in many times over. Kustomize compares each object with every other.
const (
	maxReads   = 5_000
	maxObjects = 3_000
)

// guardedDisk is the disk as kustomize sees it: confined, and with nothing in a kustomization
// that would make it run git or helm.
type guardedDisk struct {
	filesys.FileSystem
	Options

	ctx      context.Context //nolint:containedctx // Kustomize calls back without one.
	leniency leniency
	// folder is the top kustomization's as the user spelt it, and top its real path.
	folder, top string
	// made holds the files that only the build sees, and elsewhere the other repositories that it may read.
	made      map[string]madeFile
	elsewhere []safefs.Checkout
	// linked holds, by its target, each kustomization that is a link. Kustomize reads it under the target's name.
	linked map[string]string

	unread  []release.Unread
	inputs  []string
	objects int
	// lacksFile is set once a kustomization names a local file that is not there.
	lacksFile bool
	// refusal is the first of our own. Kustomize would bury it in its guesses at what else a path may be.
	refusal error
}

// madeFile is one of these: another file, an object that is rendered already, or some text.
type madeFile struct {
	real   string
	object *manifest.Object
	text   []byte
}

func newDisk(ctx context.Context, folder string, options Options, level leniency) (d *guardedDisk, err error) {
	d = &guardedDisk{FileSystem: filesys.MakeFsOnDisk(), Options: options, ctx: ctx, leniency: level, folder: folder, made: map[string]madeFile{}}
	d.linked = map[string]string{}
	if options.Files == nil {
		d.top, err = safefs.Real(folder)
		return d, err
	}
	d.FileSystem, d.top = filesys.MakeFsInMemory(), filepath.Join(filesys.Separator, folder)
	for name, file := range options.Files {
		name = filepath.Join(filesys.Separator, name)
		d.made[name], err = madeFile{real: file}, errors.Join(err, d.WriteFile(name, nil))
	}
	return d, err
}

// add puts a file into a folder for this build alone, and gives its name.
func (d *guardedDisk) add(folder string, file madeFile) string {
	name := fmt.Sprintf("scopecheck-made-%d.yaml", len(d.made))
	d.made[filepath.Join(folder, name)] = file
	return name
}

// CleanedAbs is how kustomize enters a base.
func (d *guardedDisk) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if _, isMade := d.made[filepath.Clean(path)]; isMade {
		return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
	}
	if err := d.confine(path); err != nil {
		return "", "", err
	}
	folder, name, err := d.FileSystem.CleanedAbs(path)
	if err != nil {
		d.noteAbsence(path)
	} else if IsFile(path) {
		d.linked[folder.Join(name)] = path
	}
	return folder, name, err
}

// noteAbsence passes over kustomization files, of whose names kustomize tries each.
func (d *guardedDisk) noteAbsence(path string) {
	d.lacksFile = d.lacksFile || !IsFile(path) && !d.Exists(path)
}

func (d *guardedDisk) ReadFile(path string) ([]byte, error) {
	text, err := d.content(filepath.Clean(path))
	if err != nil {
		d.noteAbsence(path)
		return nil, err
	}
	path = cmp.Or(d.linked[path], path)
	if !IsFile(path) {
		return text, d.count(text)
	}
	var kustomization types.Kustomization
	if kustomization.Unmarshal(text) != nil {
		return text, nil //nolint:nilerr // Kustomize takes an error from here for an absent file; let it find this one itself.
	}
	if filepath.Dir(path) == d.top {
		if d.Edit != nil {
			d.Edit(&kustomization)
		}
		kustomization.BuildMetadata = append(kustomization.BuildMetadata, types.OriginAnnotations)
	}
	if kustomization.CheckEmpty() == nil {
		// Kustomize refuses a file that says nothing, as this one may once its empty lists and absent parts are gone.
		kustomization.MetaData = cmp.Or(kustomization.MetaData, &types.ObjectMeta{Name: "emptied"})
	}
	if d.Generate != nil && len(kustomization.HelmCharts)+len(kustomization.HelmChartInflationGenerator) > 0 {
		return nil, d.refuse(fmt.Errorf("%s has helmCharts, which Flux does not build; use a HelmRelease", d.shown(path)))
	}
	d.localize(&kustomization, path)
	d.inflate(&kustomization, path)
	d.relax(&kustomization, path)
	return json.Marshal(kustomization)
}

func (d *guardedDisk) content(path string) ([]byte, error) {
	switch made, isMade := d.made[path]; {
	case d.ctx.Err() != nil:
		return nil, d.refuse(context.Cause(d.ctx))
	case made.object != nil:
		return json.Marshal(made.object.Body)
	case made.real != "":
		path = made.real
	case isMade:
		return made.text, nil
	case d.Files != nil:
		return d.FileSystem.ReadFile(path)
	default:
		if err := d.confine(path); err != nil {
			return nil, err
		}
	}
	text, err := d.read(path)
	if resolved, realErr := safefs.Real(path); err == nil && realErr == nil {
		d.inputs = append(d.inputs, resolved)
	}
	return text, err
}

var kindField = regexp.MustCompile(`(?m)^(?:- |  )?kind:|"kind":|[{,] ?kind:`)

// count keeps a rough tally of the objects that were read, by their kinds. References to roles and accounts have one too.
func (d *guardedDisk) count(text []byte) error {
	mentions := len(kindField.FindAllIndex(text, -1))
	if documents := bytes.Count(text, []byte("\n---")) + 1; !bytes.Contains(text, []byte("items")) || documents > 1 {
		mentions = min(mentions, documents)
	}
	if d.objects += mentions; d.objects > maxObjects {
		return d.refuse(fmt.Errorf("the build reads more than the limit of %d objects", maxObjects))
	}
	return nil
}

// read gives a file within the limits. It may be a resource or a generator's data, so broken YAML is no fault here.
func (d *guardedDisk) read(path string) ([]byte, error) {
	if len(d.inputs) >= maxReads {
		return nil, d.refuse(fmt.Errorf("the build reads more than the limit of %d files", maxReads))
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return os.ReadFile(path)
	}
	text, err := document.ReadRegular(path)
	if err != nil {
		return nil, d.refuse(err)
	}
	normal, err := document.Normalize(text)
	if err != nil {
		return text, nil //nolint:nilerr // A generator may take any bytes.
	}
	if bytes.ContainsRune(normal, '&') && bytes.ContainsRune(normal, '*') {
		for _, doc := range document.Split(normal) {
			if _, err := doc.Decode(); errors.Is(err, document.ErrAliases) {
				return nil, d.refuse(document.FileError(path, err))
			}
		}
	}
	// Of UTF-16, kustomize reads the first document and drops the rest.
	if bytes.ContainsRune(text, 0) && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(path)) {
		return normal, nil
	}
	return text, nil
}

// kustomizationIn gives the kustomization file of a folder, or "".
func (d *guardedDisk) kustomizationIn(folder string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if file := filepath.Join(folder, name); d.Exists(file) && !d.IsDir(file) {
			return file
		}
	}
	return ""
}

// generate makes the top kustomization from the YAML files below its folder. A folder with one of its own is taken whole.
func (d *guardedDisk) generate() (file string, err error) {
	var generated types.Kustomization
	err = d.Walk(d.top, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == d.top {
			return err
		}
		isWanted, isBase := d.Generate(d.shown(path), info.IsDir()), info.IsDir() && d.kustomizationIn(path) != ""
		if isWanted && (isBase || !info.IsDir() && (filepath.Ext(path) == ".yaml" || filepath.Ext(path) == ".yml")) {
			generated.Resources = append(generated.Resources, "./"+strings.TrimPrefix(path[len(d.top):], filesys.Separator))
		}
		if info.IsDir() && (isBase || !isWanted) {
			return filepath.SkipDir
		}
		return nil
	})
	generated.MetaData = &types.ObjectMeta{Name: "generated"}
	file = filepath.Join(d.top, konfig.DefaultKustomizationFileName())
	text, marshalErr := json.Marshal(generated)
	d.made[file] = madeFile{text: text}
	return file, errors.Join(err, marshalErr)
}

func (d *guardedDisk) holds(path string) bool {
	return d.Within == nil || d.Files != nil || d.Within.Holds(path) ||
		slices.ContainsFunc(d.elsewhere, func(other safefs.Checkout) bool { return other.Holds(path) })
}

func (d *guardedDisk) confine(path string) error {
	if !d.holds(path) {
		return d.refuse(fmt.Errorf("%s is %w", path, safefs.ErrOutside))
	}
	return nil
}

func (d *guardedDisk) refuse(cause error) error {
	d.refusal = cmp.Or(d.refusal, cause)
	return cause
}

// shown gives the path that a user would open for one of the build's.
func (d *guardedDisk) shown(path string) string {
	if made := d.made[path]; made.real != "" {
		return made.real
	}
	isElsewhere := func(other safefs.Checkout) bool { return filepath.IsAbs(other.Root) && other.Holds(path) }
	if relative, err := filepath.Rel(d.top, path); err == nil && !slices.ContainsFunc(d.elsewhere, isElsewhere) {
		return filepath.Join(d.folder, relative)
	}
	return path
}

func (d *guardedDisk) leaveOut(parts ...release.Unread) {
	for _, part := range parts {
		if !slices.ContainsFunc(d.unread, func(other release.Unread) bool { return other.String() == part.String() }) {
			d.unread = append(d.unread, part)
		}
	}
}
