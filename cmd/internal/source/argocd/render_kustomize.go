package argocd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/kustomize/api/types"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/kustomize"
)

// kustomizeOverrides is an Application's spec.source.kustomize.
type kustomizeOverrides struct {
	NamePrefix, NameSuffix, Namespace           string
	Images, Components                          []string
	IgnoreMissingComponents                     bool
	CommonLabels, CommonAnnotations             map[string]string
	LabelWithoutSelector, LabelIncludeTemplates bool
	Patches                                     []types.Patch
	Replicas                                    []struct {
		Name  string
		Count intstr.IntOrString
	}
}

func (r renderer) kustomize(ctx context.Context, s source) ([]manifest.Object, error) {
	var overrides kustomizeOverrides
	if err := decode(s.fields["kustomize"], &overrides); err != nil {
		return nil, fmt.Errorf("kustomize: %w", err)
	}
	for i, image := range overrides.Images {
		overrides.Images[i] = r.expandEnv(s, image)
	}
	for key, value := range overrides.CommonLabels {
		overrides.CommonLabels[key] = r.expandEnv(s, value)
	}
	overrides.Components = slices.DeleteFunc(overrides.Components, func(component string) bool {
		_, err := os.Stat(filepath.Join(s.folder, component))
		return overrides.IgnoreMissingComponents && err != nil
	})
	built, err := kustomize.Build(ctx, s.folder, kustomize.Options{Options: r.options, Within: &s.repository, Edit: overrides.apply})
	r.app.Inputs = append(r.app.Inputs, built.Inputs...)
	r.app.Include(built.Unread)
	return built.Objects, err
}

func (o kustomizeOverrides) apply(k *types.Kustomization) {
	k.NamePrefix = cmp.Or(o.NamePrefix, k.NamePrefix)
	k.NameSuffix = cmp.Or(o.NameSuffix, k.NameSuffix)
	k.Namespace = cmp.Or(o.Namespace, k.Namespace)
	k.Patches = append(k.Patches, o.Patches...)
	k.Components = append(k.Components, o.Components...)
	for _, text := range o.Images {
		image := parseImage(text)
		k.Images = append(slices.DeleteFunc(k.Images, func(old types.Image) bool { return old.Name == image.Name }), image)
	}
	for _, replicas := range o.Replicas {
		k.Replicas = append(k.Replicas, types.Replica{Name: replicas.Name, Count: int64(replicas.Count.IntValue())})
	}
	if len(o.CommonLabels) > 0 {
		k.Labels = append(k.Labels, types.Label{
			Pairs: o.CommonLabels, IncludeSelectors: !o.LabelWithoutSelector, IncludeTemplates: o.LabelIncludeTemplates,
		})
	}
	if k.CommonAnnotations == nil {
		k.CommonAnnotations = o.CommonAnnotations
	}
	maps.Copy(k.CommonAnnotations, o.CommonAnnotations)
}

// parseImage reads [old=]name[:tag][@digest].
func parseImage(text string) types.Image {
	old, replacement, renames := strings.Cut(text, "=")
	if !renames {
		replacement = old
	}
	var image types.Image
	replacement, image.Digest, _ = strings.Cut(replacement, "@")
	if colon := strings.LastIndex(replacement, ":"); colon > strings.LastIndex(replacement, "/") {
		replacement, image.NewTag = replacement[:colon], replacement[colon+1:]
	}
	image.Name = replacement
	if renames {
		image.Name, image.NewName = old, replacement
	}
	return image
}
