package terraform

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/strvals"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

const helmReleaseType = "helm_release"

// Deploy renders the charts and manifests that the stack installs. It gives no release where there are none.
func (s *Stack) Deploy(ctx context.Context, options deploy.Options) deploy.Platform {
	var platform deploy.Platform
	clusters := byCluster(s.installers)
	for _, alias := range slices.Sorted(maps.Keys(clusters)) {
		platform.AddCluster(cmp.Or(alias, s.path), s.install(ctx, clusters[alias], options), options.Target.Cluster)
	}
	return platform
}

// byCluster groups resources by their provider's alias. Only two aliases for one type show that there are two clusters.
func byCluster(resources []config.Resource) map[string][]config.Resource {
	aliases, areSeveral := map[string]string{}, false
	for _, each := range resources {
		first, isSeen := aliases[each.Type]
		aliases[each.Type], areSeveral = each.Alias, areSeveral || isSeen && first != each.Alias
	}
	clusters := map[string][]config.Resource{}
	for _, each := range resources {
		if !areSeveral {
			each.Alias = ""
		}
		clusters[each.Alias] = append(clusters[each.Alias], each)
	}
	return clusters
}

func (s *Stack) install(ctx context.Context, resources []config.Resource, options deploy.Options) []*deploy.Unit {
	units := make([]*deploy.Unit, len(resources))
	installations := make([]installation, len(resources))
	for i, each := range resources {
		units[i] = &deploy.Unit{}
		installations[i] = installation{Unit: units[i], resource: each, values: manifest.Table(deploy.Rewrite(each.Values, standIn)), options: options, root: s.path}
	}
	install := func(one installation) {
		*one.Unit = deploy.Unit{Kind: one.resource.Type, File: one.resource.File, Name: one.resource.Address, Label: one.resource.Address}
		if !one.resource.Certain {
			one.Assumed, one.Uncertain = []string{"that it is made, although a count or for_each is not known"}, true
		}
		if err := one.render(ctx); err != nil {
			one.LeaveOut(err)
		}
	}
	deploy.Each(installations, install)
	var waiting []installation
	for _, one := range installations {
		if served := one.Awaited(units); served != nil {
			one.options.Target.APIVersions = slices.Concat(options.Target.APIVersions, served)
			waiting = append(waiting, one)
		}
	}
	deploy.Each(waiting, install)
	return units
}

func standIn(text string) any { return partial.Replace(text, deploy.StandIn) }

// installation is a resource that puts objects into a cluster.
type installation struct {
	*deploy.Unit
	resource config.Resource
	// values are the resource's, with stand-ins for unknowns.
	values  map[string]any
	options deploy.Options
	// root is the root module's folder, or a plan's file.
	root string
}

func (in installation) text(argument string) string { return manifest.Text(in.values, argument) }

func (in installation) render(ctx context.Context) error {
	if in.Kind == helmReleaseType {
		return in.install(ctx)
	}
	in.Namespace = in.text("override_namespace")
	text := []byte(in.text("yaml_body"))
	if body := manifest.Table(in.values, "manifest"); body != nil {
		text, _ = json.Marshal(body) // Values are JSON's.
	}
	isKnown := !deploy.IsAssumed(string(text) + in.text("manifest"))
	objects, err := manifest.Parse(text, in.File)
	if !isKnown && (err != nil || len(objects) == 0) {
		return deploy.NotFollowedError("its manifest is not known before an apply")
	}
	if !isKnown {
		in.Assumed = append(in.Assumed, deploy.StandIn+" for what only an apply can tell")
	}
	for i := range objects {
		if metadata := manifest.Table(objects[i].Body, "metadata"); in.Namespace != "" && metadata["namespace"] != nil {
			metadata["namespace"] = in.Namespace
			moved, _ := manifest.New(objects[i].Body, in.File) // It was an object before.
			objects[i] = moved
		}
		objects[i].Line, objects[i].Lines = in.resource.Line, func(...any) (string, int) { return in.File, in.resource.Line }
	}
	in.Add(objects)
	return err
}

func (in installation) install(ctx context.Context) error {
	in.Namespace = cmp.Or(in.text("namespace"), chart.DefaultNamespace)
	path, wanted, err := in.locate()
	if err != nil {
		in.Absent = append(in.Absent, in.text("name"), in.text("chart"))
		return err
	}
	target := in.options.Target
	loaded, err := in.Load(path, wanted, in.options.Mappings, chart.Options{
		ReleaseName: in.text("name"), Namespace: in.Namespace, KubeVersion: target.KubeVersion, APIVersions: target.APIVersions,
		Cluster: target.Cluster, HelmVersion: target.HelmVersion, IsUpgrade: target.IsUpgrade,
	})
	if err != nil {
		return err
	}
	values, err := in.chartValues()
	if err != nil {
		return err
	}
	if len(config.AsList(in.values["postrender"])) > 0 {
		in.Doubt("its postrender program, which is not run")
	}
	rendered, err := in.Render(ctx, loaded, chart.Overlay(values, in.options.Values))
	in.Add(slices.DeleteFunc(rendered.Objects, func(object manifest.Object) bool {
		return deploy.IsTest(object) || in.text("skip_crds") == "true" && deploy.IsFromCRDFolder(object, path) ||
			in.text("disable_webhooks") == "true" && deploy.HookEvents(object) != ""
	}))
	return err
}

// locate finds the chart as the provider does: at a URL, in a repository, or in a folder.
func (in installation) locate() (path string, wanted release.Remote, err error) {
	repository, name, folder := in.text("repository"), in.text("chart"), in.root
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		folder = filepath.Dir(folder)
	}
	wanted = release.Remote{URL: repository, Chart: name, Version: in.text("version")}
	local := filepath.Join(folder, repository, name)
	_, statErr := os.Stat(local)
	switch alias, rest, _ := strings.Cut(name, "/"); {
	case strings.Contains(name, "://"):
		wanted.URL, wanted.Chart = name, ""
	case strings.Contains(repository, "://") || deploy.IsAssumed(repository+name):
	case statErr == nil, strings.HasPrefix(repository+name, "."):
		return local, release.Remote{}, safefs.Around(folder).Admit(local)
	case repository != "":
		wanted.URL = "@" + repository
	case rest != "":
		wanted.URL, wanted.Chart = "@"+alias, rest
	}
	path, err = deploy.Finder{Mappings: in.options.Mappings}.Chart(wanted)
	return path, wanted, err
}

// chartValues merges values, then set, set_list and the sensitive ones, whose values are never read.
func (in installation) chartValues() (map[string]any, error) {
	values := map[string]any{}
	for i, text := range config.AsList(in.values["values"]) {
		layer, err := in.options.Target.HelmVersion.ParseValues([]byte(manifest.Text(text)))
		if err != nil && !deploy.IsAssumed(manifest.Text(text)) {
			return nil, fmt.Errorf("entry %d of values: %w", i+1, err)
		}
		if err != nil || hasAssumedKey(layer) {
			in.Doubt(fmt.Sprintf("entry %d of its values, which is not known before an apply", i+1))
		}
		values = chart.Overlay(values, layer)
	}
	for _, argument := range []string{"set", "set_list", "set_sensitive", "set_wo"} {
		for _, setting := range config.AsList(in.values[argument]) {
			if err := in.set(argument, setting, values); err != nil {
				return nil, err
			}
		}
	}
	return values, nil
}

func hasAssumedKey(values map[string]any) bool {
	for key, value := range values {
		if deploy.IsAssumed(key) || hasAssumedKey(manifest.Table(value)) {
			return true
		}
	}
	return false
}

func (in installation) set(argument string, setting any, values map[string]any) error {
	name, value := manifest.Text(setting, "name"), manifest.Text(setting, "value")
	if name == "" || deploy.IsAssumed(name) {
		in.Doubt("an entry of its " + argument + ", which is not known before an apply")
		return nil
	}
	if items := manifest.List(setting, "value"); items != nil {
		value = "{" + strings.Join(texts(items), ",") + "}"
	} else if argument == "set_sensitive" || argument == "set_wo" {
		value = deploy.StandIn
	}
	parse := strvals.ParseInto
	switch manifest.Text(setting, "type") {
	case "string":
		parse = strvals.ParseIntoString
	case "literal":
		parse = strvals.ParseLiteralInto
	}
	if parse(name+"="+value, values) != nil {
		return fmt.Errorf("%s: %s cannot be set", argument, name)
	}
	return nil
}
