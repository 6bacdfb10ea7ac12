package chart

import (
	"context"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart/interp"
)

// Upgrading gives the same chart as helm upgrade renders it.
func (c *Chart) Upgrading() *Chart {
	return c.with(func(options *Options) { options.IsUpgrade = true })
}

// IsUpgrade reports whether the chart renders as helm upgrade does.
func (c *Chart) IsUpgrade() bool { return c.options.IsUpgrade }

// TellsUpgradeFromInstall reports whether the template looked at which of the two it is.
func (o *Output) TellsUpgradeFromInstall() bool {
	useOf := func(name string) *interp.Use { return o.Trace.UseOf(o.Template.key.Child("Release").Child(name)) }
	revision := useOf("Revision")
	return useOf("IsUpgrade") != nil || useOf("IsInstall") != nil || revision != nil && revision.How&(interp.Compared|interp.Ordered) != 0
}

// Leftovers gives what the install has put on the cluster, and an upgrade neither renders nor deletes:
// its hooks, and the objects that Helm is told to keep. Jobs and Pods are left out, since they have run.
func (c *Chart) Leftovers(ctx context.Context, values map[string]any, upgrade Rendering) []manifest.Object {
	if !c.IsUpgrade() || !slices.ContainsFunc(upgrade.Outputs, (*Output).TellsUpgradeFromInstall) {
		return nil
	}
	// Values that only an upgrade takes leave nothing.
	install, _ := c.with(func(options *Options) { options.IsUpgrade = false }).Trace(ctx, values)
	idOf := func(object manifest.Object) [3]string {
		return [3]string{object.Kind(), object.Namespace(c.options.Namespace), object.Name()}
	}
	rendered := map[[3]string]bool{}
	for _, object := range upgrade.Release.Objects {
		rendered[idOf(object)] = true
	}
	return slices.DeleteFunc(install.Release.Objects, func(object manifest.Object) bool {
		annotations := manifest.Table(object.Body, "metadata", "annotations")
		stays := strings.Contains(manifest.Text(annotations, "helm.sh/hook"), "install") || annotations["helm.sh/resource-policy"] == "keep"
		return !stays || rendered[idOf(object)] || object.Kind() == "Job" || object.Kind() == "Pod"
	})
}
