package chart

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
)

// capabilities is .Capabilities as helm install finds it: what a cluster serves once the chart's crds/ are applied.
// Equal capabilities are one pointer, by which an earlier output is known to hold.
func (c *Chart) capabilities(layout *layout) *chartutil.Capabilities {
	found, _ := once(&layout.capabilities, fmt.Sprint(c.isHelm4(), c.options.APIVersions), func() (*chartutil.Capabilities, error) {
		minor, _ := strconv.Atoi(c.kubeVersion.Minor)
		served := slices.Concat(kinds.Served(minor), ServedBy(c.options.Cluster))
		for _, crd := range layout.crds {
			objects, _ := crd.objects() // The render reports a broken file.
			served = append(served, ServedBy(objects)...)
		}
		for _, api := range c.options.APIVersions {
			served = append(served, api, VersionOf(api))
		}
		slices.Sort(served)
		capabilities := chartutil.DefaultCapabilities.Copy()
		capabilities.KubeVersion, capabilities.APIVersions = c.kubeVersion, slices.Compact(served)
		if c.isHelm4() {
			// Helm 4 keeps a vendor's suffix, as in v1.33.4-gke.1.
			capabilities.KubeVersion.Version = "v" + strings.TrimPrefix(c.options.KubeVersion, "v")
			capabilities.HelmVersion.Version = helm4Release
		}
		return capabilities, nil
	})
	return found
}

// VersionOf takes the kind, if any, off an API as .Capabilities spells it.
func VersionOf(api string) string {
	if version, last := path.Split(api); version != "" && last != strings.ToLower(last) {
		return strings.TrimSuffix(version, "/")
	}
	return api
}

// ServedBy lists the APIs that a cluster with these objects serves beside its own, as .Capabilities spells them.
func ServedBy(objects []manifest.Object) []string {
	var apis []string
	for _, object := range objects {
		group := manifest.Text(object.Body, "spec", "group")
		switch {
		case object.Kind() == "CustomResourceDefinition":
			for _, version := range manifest.List(object.Body, "spec", "versions") {
				if manifest.Field(version, "served") == true {
					api := path.Join(group, manifest.Text(version, "name"))
					apis = append(apis, api, path.Join(api, manifest.Text(object.Body, "spec", "names", "kind")))
				}
			}
		case object.Kind() == "APIService" && !kinds.IsGroup(group):
			apis = append(apis, path.Join(group, manifest.Text(object.Body, "spec", "version")))
		}
	}
	return apis
}

// CouldServe reports whether the target may serve an API although the input does not show it:
// one that Kubernetes itself does not bring, on a cluster whose CRDs are unknown.
func (c *Chart) CouldServe(api string) bool {
	isCRD := func(object manifest.Object) bool { return object.Kind() == "CustomResourceDefinition" }
	group, _, hasGroup := strings.Cut(VersionOf(api), "/")
	return hasGroup && strings.Contains(group, ".") && !kinds.IsGroup(group) && !slices.ContainsFunc(c.options.Cluster, isCRD)
}

// Serving gives the same chart on a cluster that serves further APIs.
func (c *Chart) Serving(apis []string) *Chart {
	return c.with(func(options *Options) { options.APIVersions = slices.Concat(options.APIVersions, apis) })
}

// missedAPIs lists the APIs that the templates asked for in vain.
func missedAPIs(outputs []*Output) []string {
	var missed []string
	for _, output := range outputs {
		missed = append(missed, output.Trace.MissedAPIs...)
	}
	slices.Sort(missed)
	return slices.Compact(missed)
}
