package snapshot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/model/manifest"
)

const parallel = 4

// Snapshot is a cluster's objects, in an order that only changes when they do.
type Snapshot struct {
	// Forbidden names the kinds that the user may not list.
	Forbidden []string
	// Err says why further kinds could not be listed.
	Err error

	objects []object
}

// Take reads a cluster. It fails only where nothing could be read.
func Take(ctx context.Context, options Options) (Snapshot, error) {
	c, err := connect(ctx, options)
	if err != nil {
		return Snapshot{}, err
	}
	lists, faults := make([][]object, len(kinds)), make([]error, len(kinds))
	var jobs errgroup.Group
	jobs.SetLimit(parallel)
	for i, k := range kinds {
		jobs.Go(func() error {
			lists[i], faults[i] = c.list(ctx, k)
			return ctx.Err()
		})
	}
	if err := jobs.Wait(); err != nil {
		return Snapshot{}, err
	}
	taken := Snapshot{objects: onePodEach(slices.Concat(lists...))}
	var listed, unlisted []string
	for i, k := range kinds {
		switch {
		case faults[i] == nil:
			listed = append(listed, k.name)
			continue
		case apierrors.IsForbidden(faults[i]):
			taken.Forbidden = append(taken.Forbidden, k.name)
		default:
			taken.Err = errors.Join(taken.Err, fmt.Errorf("listing %s: %w", k.resource, faults[i]))
		}
		unlisted = append(unlisted, k.name)
	}
	if len(taken.objects) == 0 {
		return Snapshot{}, errors.Join(errors.New("nothing could be listed; a snapshot takes `list` in all namespaces"), taken.Err)
	}
	withholdValues(taken.objects)
	taken.objects = slices.Insert(taken.objects, 0, contents(listed, unlisted))
	return taken, nil
}

// contents tells a kind that has no objects from one that could not be listed. It is a ConfigMap so that any tool takes it.
func contents(listed, unlisted []string) object {
	return object{
		"apiVersion": "v1", "kind": "ConfigMap",
		"metadata": object{
			"name": "scopecheck-snapshot", "namespace": "kube-system", "annotations": object{manifest.OriginAnnotation: manifest.FromSnapshot},
		},
		"data": object{"listed": strings.Join(listed, " "), "unlisted": strings.Join(unlisted, " ")},
	}
}

// onePodEach keeps, of the pods that one custom resource controls, the first for each account and set of images.
func onePodEach(objects []object) []object {
	seen := map[string]bool{}
	return slices.DeleteFunc(objects, func(o object) bool {
		owner := controllerOf(o)
		if owner == nil || manifest.Text(o, "kind") != "Pod" {
			return false
		}
		traits := []string{manifest.Text(owner, "uid"), manifest.Text(o, "spec", "serviceAccountName")}
		for _, container := range manifest.List(o, "spec", "containers") {
			traits = append(traits, manifest.Text(container, "image"))
		}
		key := strings.Join(traits, " ")
		wasSeen := seen[key]
		seen[key] = true
		return wasSeen
	})
}

// Write prints the snapshot as a stream of YAML documents.
func (s Snapshot) Write(out io.Writer) error {
	buffered := bufio.NewWriter(out)
	for _, o := range s.objects {
		text, err := yaml.Marshal(o)
		if err != nil {
			return fmt.Errorf("%s %s: %w", o["kind"], manifest.Text(o, "metadata", "name"), err)
		}
		fmt.Fprintf(buffered, "---\n%s", text)
	}
	return buffered.Flush()
}
