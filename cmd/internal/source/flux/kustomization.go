package flux

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/kustomize"
)

// edits are the fields of a Kustomization, or of a post-renderer, that go into a kustomization file.
type edits struct {
	TargetNamespace, NamePrefix, NameSuffix string
	Components                              []string
	IgnoreMissingComponents                 bool
	Patches                                 []types.Patch
	Images                                  []types.Image
	CommonMetadata                          struct{ Labels map[string]string }
	// These are from before the API's first stable version.
	PatchesStrategicMerge []json.RawMessage
	PatchesJSON6902       []struct {
		Patch  json.RawMessage
		Target *types.Selector
	}
}

func readEdits(fields any) (read edits, err error) {
	text, err := json.Marshal(fields)
	if err == nil {
		err = json.Unmarshal(text, &read)
	}
	return read, err
}

func (e edits) apply(k *types.Kustomization) {
	k.Namespace = cmp.Or(e.TargetNamespace, k.Namespace)
	k.NamePrefix, k.NameSuffix = cmp.Or(e.NamePrefix, k.NamePrefix), cmp.Or(e.NameSuffix, k.NameSuffix)
	k.Components = append(k.Components, e.Components...)
	for _, patch := range e.PatchesStrategicMerge {
		k.Patches = append(k.Patches, types.Patch{Patch: string(patch)})
	}
	for _, patch := range e.Patches {
		k.Patches = append(k.Patches, types.Patch{Patch: patch.Patch, Target: patch.Target})
	}
	for _, patch := range e.PatchesJSON6902 {
		k.Patches = append(k.Patches, types.Patch{Patch: string(patch.Patch), Target: patch.Target})
	}
	for _, image := range e.Images {
		at := slices.IndexFunc(k.Images, func(own types.Image) bool { return own.Name == image.Name })
		if at < 0 {
			k.Images = append(k.Images, image)
			continue
		}
		k.Images[at].NewName = cmp.Or(image.NewName, k.Images[at].NewName)
		if image.NewTag+image.Digest != "" {
			k.Images[at].NewTag, k.Images[at].Digest = image.NewTag, image.Digest
		}
	}
	if len(e.CommonMetadata.Labels) > 0 {
		k.Labels = append(k.Labels, types.Label{Pairs: e.CommonMetadata.Labels})
	}
	// Flux, unlike kustomize, builds a file that says nothing.
	k.MetaData = cmp.Or(k.MetaData, &types.ObjectMeta{Name: "flux"})
}

// build makes a Kustomization's objects, as the kustomize controller does: it builds, decrypts and substitutes.
func (e *expansion) build(ctx context.Context, u *unit) error {
	at := u.reference(u.spec["sourceRef"])
	source, folder := e.open(at), u.folder()
	if source.err != nil {
		u.Absent = append(u.Absent, u.name)
		return source.err
	}
	if source.standsIn && u.parent == nil {
		cause := fmt.Sprintf("the folder %s was checked in place of the %s", source.Root, at)
		u.Include([]release.Unread{{File: u.File, Cause: cause, Expected: true, HidesNothing: true}})
	}
	changes, err := readEdits(u.spec)
	if err != nil {
		return fmt.Errorf("its spec: %w", err)
	}
	changes.Components = slices.DeleteFunc(changes.Components, func(component string) bool {
		return changes.IgnoreMissingComponents && !source.hasKustomization(path.Join(folder, component))
	})
	if source.files == nil {
		if u.NoteSubmodules(source.Checkout, folder) {
			return nil
		}
		if folder, err = source.Join(folder); err != nil {
			return err
		}
	}
	built, err := kustomize.Build(ctx, folder, kustomize.Options{
		Options: e.Options, Within: &source.Checkout, Files: source.files, Generate: source.admits, Edit: changes.apply,
	})
	u.Inputs = append(u.Inputs, built.Inputs...)
	u.Include(built.Unread)
	if err != nil {
		return err
	}
	objects, err := e.substitute(u, built.Objects)
	u.Add(objects)
	return err
}
