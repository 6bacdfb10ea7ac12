package snapshot

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

type object = map[string]any

// trim keeps the fields that the rules use, which also leaves out all that changes by itself.
func trim(whole object, k kind) object {
	kept := object{}
	common := []string{"apiVersion", "kind", "metadata.name", "metadata.namespace", "metadata.labels", "metadata.annotations"}
	for _, field := range slices.Concat(common, k.fields) {
		copyField(kept, whole, strings.Split(field, "."))
	}
	if owner := controllerOf(whole); owner != nil {
		manifest.Table(kept, "metadata")["ownerReferences"] = []any{owner}
	}
	dropAnnotations(kept, func(key string, value any) bool { return ofDeployers.MatchString(key) || holdsAnObject(value) })
	if k.name == "CustomResourceDefinition" {
		for _, version := range manifest.List(kept, "spec", "versions") {
			delete(manifest.Table(version), "schema")
			delete(manifest.Table(version), "additionalPrinterColumns")
		}
	}
	return kept
}

func copyField(to, from object, path []string) {
	value := manifest.Field(from, path...)
	if value == nil {
		return
	}
	last := len(path) - 1
	for _, key := range path[:last] {
		if to[key] == nil {
			to[key] = object{}
		}
		to = manifest.Table(to, key)
	}
	to[path[last]] = value
}

// ofDeployers matches the annotations that hold a copy of the object, and those that order an installation which is over.
var ofDeployers = regexp.MustCompile(`applied|/original|/revision|^helm\.sh/hook|^argocd\.argoproj\.io/(hook|sync-wave)`)

func holdsAnObject(value any) bool { return strings.Contains(manifest.Text(value), `"apiVersion"`) }

func dropAnnotations(o object, drops func(key string, value any) bool) {
	annotations := manifest.Table(o, "metadata", "annotations")
	if maps.DeleteFunc(annotations, drops); len(annotations) == 0 {
		delete(manifest.Table(o, "metadata"), "annotations")
	}
}

func controllerOf(o object) object {
	for _, owner := range manifest.List(o, "metadata", "ownerReferences") {
		if manifest.Field(owner, "controller") == true {
			return manifest.Table(owner)
		}
	}
	return nil
}

// isPastOrCopy reports whether a workload will start no pod again, or another object says all that it would.
func isPastOrCopy(o object) bool {
	kind, owner := manifest.Text(o, "kind"), controllerOf(o)
	if !slices.Contains([]string{"Pod", "ReplicaSet", "ReplicationController", "Job"}, kind) {
		return false
	}
	hasEnded := slices.ContainsFunc(manifest.List(o, "status", "conditions"), func(condition any) bool {
		return manifest.Text(condition, "type") == "Complete" && manifest.Text(condition, "status") == "True"
	})
	isOldRevision := owner != nil && manifest.Text(o, "spec", "replicas") == "0"
	// The pod of a Node is a static one, and has no account.
	isCopy := slices.Contains([]string{"v1", "apps/v1", "batch/v1"}, manifest.Text(owner, "apiVersion"))
	return hasEnded || isOldRevision || isCopy
}
