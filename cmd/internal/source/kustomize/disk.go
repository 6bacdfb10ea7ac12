package kustomize

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
)

// maxReads bounds a build whose bases take each other in many times over.
const maxReads = 5_000

// guardedDisk is the disk as kustomize sees it: confined, and with nothing in a kustomization
// that would make it run git or helm.
type guardedDisk struct {
	filesys.FileSystem
	Options

	// folder is the top kustomization's as the user spelt it, and top its real path.
	folder, top string
	unread      []release.Unread
	inputs      []string
	// refusal is the first of our own. Kustomize would bury it in its guesses at what else a path may be.
	refusal error
}

// CleanedAbs is how kustomize enters a base.
func (d *guardedDisk) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if err := d.confine(path); err != nil {
		return "", "", err
	}
	return d.FileSystem.CleanedAbs(path)
}

func (d *guardedDisk) ReadFile(path string) ([]byte, error) {
	if err := d.confine(path); err != nil {
		return nil, err
	}
	text, err := d.read(path)
	if err != nil {
		return nil, err
	}
	d.inputs = append(d.inputs, path)
	if !IsFile(path) {
		return text, nil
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
	d.keepLocal(&kustomization, path)
	return json.Marshal(kustomization)
}

// read gives a file within the limits. It may be a resource or a generator's data, so broken YAML is no fault here.
func (d *guardedDisk) read(path string) ([]byte, error) {
	if len(d.inputs) >= maxReads {
		return nil, d.refuse(fmt.Errorf("the build reads more than the limit of %d files", maxReads))
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return d.FileSystem.ReadFile(path)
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

func (d *guardedDisk) confine(path string) error {
	if d.Within != nil && !d.Within.Holds(path) {
		return d.refuse(fmt.Errorf("%s is %w", path, safefs.ErrOutside))
	}
	return nil
}

func (d *guardedDisk) refuse(cause error) error {
	d.refusal = cmp.Or(d.refusal, cause)
	return cause
}

// remote matches every spelling that kustomize would download or clone.
var remote = regexp.MustCompile(`(?i)^(git::|[a-z][a-z0-9+.-]*://|[a-z][a-z0-9-]*@|github\.com[/:])`)

func (d *guardedDisk) keepLocal(k *types.Kustomization, file string) {
	before := len(d.unread)
	//nolint:staticcheck // Kustomize still follows the deprecated bases.
	for _, entries := range []*[]string{&k.Resources, &k.Bases, &k.Components, &k.Generators, &k.Transformers, &k.Validators} {
		var local []string
		for _, entry := range *entries {
			if !remote.MatchString(entry) {
				local = append(local, entry)
			} else if _, err := os.Stat(filepath.Join(filepath.Dir(file), entry)); err == nil {
				local = append(local, "./"+entry)
			} else {
				d.leaveOut(file, "the remote resource "+safefs.Address(entry)+" is not fetched")
			}
		}
		*entries = local
	}
	charts, _ := types.SplitHelmParameters(k.HelmChartInflationGenerator)
	for _, chart := range slices.Concat(k.HelmCharts, charts) {
		d.leaveOut(file, "the chart "+chart.Name+" under helmCharts is not rendered; pipe in the output of kustomize build --enable-helm")
	}
	k.HelmCharts, k.HelmChartInflationGenerator = nil, nil
	if len(d.unread) > before && k.CheckEmpty() != nil {
		// Kustomize refuses a file that says nothing.
		k.MetaData = &types.ObjectMeta{Name: "emptied"}
	}
}

func (d *guardedDisk) leaveOut(file, cause string) {
	if relative, err := filepath.Rel(d.top, file); err == nil {
		file = filepath.Join(d.folder, relative)
	}
	if part := (release.Unread{File: file, Cause: cause, Expected: true}); !slices.Contains(d.unread, part) {
		d.unread = append(d.unread, part)
	}
}
