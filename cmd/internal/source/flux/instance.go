package flux

import (
	"cmp"

	"scopecheck/cmd/internal/model/manifest"
)

func isInstance(object manifest.Object) bool {
	return object.Kind() == "FluxInstance" && object.Group() == "fluxcd.controlplane.io"
}

func syncs(object manifest.Object) bool {
	return isInstance(object) && manifest.Table(object.Body, "spec", "sync") != nil
}

// madeBy gives the source and the Kustomization that the Flux Operator makes of a FluxInstance's sync.
func madeBy(instance manifest.Object, namespace string) (source, kustomization manifest.Object) {
	field := func(name string) string { return manifest.Text(instance.Body, "spec", "sync", name) }
	kind, name := cmp.Or(field("kind"), gitKind), cmp.Or(field("name"), namespace)
	made := func(group, kind string, spec map[string]any) manifest.Object {
		object, _ := manifest.New(map[string]any{ // The body holds only text.
			"apiVersion": group + ".toolkit.fluxcd.io/v1", "kind": kind, "spec": spec,
			"metadata": map[string]any{"name": name, "namespace": namespace},
		}, instance.File)
		object.Line = instance.Line
		return object
	}
	ref := map[string]any{"name": field("ref")}
	if kind == ociKind {
		ref = map[string]any{"tag": field("ref")}
	}
	return made("source", kind, map[string]any{"url": field("url"), "ref": ref}), made("kustomize", kustomizationKind, map[string]any{
		"path": field("path"), "sourceRef": map[string]any{"kind": kind, "name": name}, "serviceAccountName": controllers[kustomizationKind],
	})
}
