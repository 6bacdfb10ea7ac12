package kustomize

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
)

// leniency says how much of a kustomization gives way where it speaks of objects that were left out.
type leniency int

const (
	strict leniency = iota
	// optionalPatches lets a patch match nothing.
	optionalPatches
	// noReferences also drops what copies from, or merges into, another object.
	noReferences
)

//nolint:staticcheck // Kustomize still follows the deprecated fields.
func (d *guardedDisk) relax(k *types.Kustomization, file string) {
	if d.leniency < optionalPatches {
		return
	}
	var older, patches []types.Patch
	for _, entry := range k.PatchesStrategicMerge {
		if text := string(entry); strings.ContainsAny(text, "\n{") {
			older = append(older, types.Patch{Patch: text})
		} else {
			older = append(older, types.Patch{Path: text})
		}
	}
	for _, patch := range slices.Concat(older, k.Patches, k.PatchesJson6902) {
		patches = append(patches, d.targeted(patch, filepath.Dir(file))...)
	}
	k.Patches, k.PatchesStrategicMerge, k.PatchesJson6902, k.Replicas = patches, nil, nil, nil
	if d.leniency == noReferences {
		k.Replacements, k.Vars = nil, nil
		k.ConfigMapGenerator = slices.DeleteFunc(k.ConfigMapGenerator, func(args types.ConfigMapArgs) bool { return changesAnother(args.Behavior) })
		k.SecretGenerator = slices.DeleteFunc(k.SecretGenerator, func(args types.SecretArgs) bool { return changesAnother(args.Behavior) })
	}
}

func changesAnother(behavior string) bool { return behavior == "merge" || behavior == "replace" }

// targeted gives a patch for each document of one that names its own objects. Only a patch with a target may match nothing.
func (d *guardedDisk) targeted(patch types.Patch, folder string) []types.Patch {
	if patch.Target != nil {
		return []types.Patch{patch}
	}
	text := []byte(patch.Patch)
	if patch.Path != "" {
		var err error
		if text, err = d.ReadFile(filepath.Join(folder, patch.Path)); err != nil {
			return []types.Patch{patch}
		}
	}
	var patches []types.Patch
	for _, doc := range document.Split(text) {
		body, err := doc.Decode()
		if err != nil {
			return []types.Patch{patch}
		}
		if body != nil {
			id := resid.ResId{
				Gvk:  resid.Gvk{Kind: manifest.Text(body, "kind")},
				Name: regexp.QuoteMeta(manifest.Text(body, "metadata", "name")), Namespace: manifest.Text(body, "metadata", "namespace"),
			}
			patches = append(patches, types.Patch{Patch: string(doc.Text), Target: &types.Selector{ResId: id}, Options: patch.Options})
		}
	}
	return patches
}
