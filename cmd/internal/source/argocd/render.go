package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/kustomize"
	"scopecheck/cmd/internal/source/reads"
)

// renderer makes an Application's objects, as Argo CD's repository server does.
type renderer struct {
	app         *application
	options     deploy.Options
	apiVersions []string
}

// source is one of an Application's sources, found on disk.
type source struct {
	fields     table
	index      int
	repository safefs.Checkout
	// wanted is the chart that the source names, if it names one.
	wanted release.Remote
	// path is the source's folder in its repository, and folder the same on disk.
	path, folder string
}

func (r renderer) render(ctx context.Context) {
	app := r.app
	*app = application{body: app.body, declarer: app.declarer, cluster: app.cluster, assumed: app.assumed, charts: map[int]*reads.Chart{}}
	app.Unit = deploy.Unit{
		Kind: "Application", Name: app.name(), Label: "Application " + app.name(), File: app.declarer.object.File, Namespace: app.namespace(),
	}
	sources := sourcesOf(app.body["spec"])
	if len(sources) == 0 {
		app.LeaveOut(errors.New("it has no source"))
	}
	for index, fields := range sources {
		if manifest.Text(fields, "ref") != "" && manifest.Text(fields, "path")+manifest.Text(fields, "chart") == "" {
			continue
		}
		objects, err := r.renderSource(ctx, index, fields)
		if err != nil {
			app.unopened = app.unopened || app.charts[index] == nil
			app.Absent = append(app.Absent, cmp.Or(manifest.Text(fields, "chart"), manifest.Text(fields, "path")), app.name())
			app.LeaveOut(err)
		}
		app.add(objects)
	}
}

// add takes in a source's objects. Where two sources make one object, the later wins.
func (a *application) add(objects []manifest.Object) {
	identity := func(o manifest.Object) [4]string {
		return [4]string{o.Group(), o.Kind(), o.Namespace(a.namespace()), o.Name()}
	}
	objects = slices.DeleteFunc(objects, isNeverSynced)
	replaced := map[[4]string]bool{}
	for i := range objects {
		replaced[identity(objects[i])] = objects[i].Name() != ""
	}
	a.Objects = slices.DeleteFunc(a.Objects, func(o manifest.Object) bool { return replaced[identity(o)] })
	a.Add(objects)
}

// isNeverSynced reports whether Argo CD passes over an object: a skipped one, or a Helm test or rollback hook.
func isNeverSynced(object manifest.Object) bool {
	annotations := manifest.Table(object.Body, "metadata", "annotations")
	if hook := manifest.Text(annotations, "argocd.argoproj.io/hook"); hook != "" {
		return hook == "Skip"
	}
	hook := manifest.Text(annotations, "helm.sh/hook")
	return hook != "" && !slices.ContainsFunc([]string{"install", "upgrade", "delete"}, func(event string) bool {
		return strings.Contains(hook, event)
	})
}

func (r renderer) renderSource(ctx context.Context, index int, fields table) ([]manifest.Object, error) {
	s, err := r.locate(index, fields)
	if s.folder != "" && r.app.NoteSubmodules(s.repository, s.path) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	switch {
	case s.fields["plugin"] != nil:
		return nil, deploy.NotFollowedError("a config management plugin makes its manifests, and is not run")
	case s.fields["helm"] != nil && hasChart(s.folder), s.fields["chart"] != nil && s.fields["chart"] != "":
		return r.helm(ctx, s)
	case s.fields["directory"] != nil:
		return r.directory(s)
	case kustomize.In(s.folder):
		return r.kustomize(ctx, s)
	case hasChart(s.folder):
		return r.helm(ctx, s)
	case len(manifest.Table(s.fields, "helm")) > 0:
		return nil, fmt.Errorf("it has helm settings, but %s has no Chart.yaml", s.folder)
	case len(manifest.Table(s.fields, "kustomize")) > 0:
		return r.kustomize(ctx, s)
	default:
		return r.directory(s)
	}
}

func (r renderer) locate(index int, fields table) (s source, err error) {
	s = source{fields: fields, index: index}
	url, revision, repositories := manifest.Text(fields, "repoURL"), manifest.Text(fields, "targetRevision"), r.app.declarer.repositories
	if name := manifest.Text(fields, "chart"); name != "" {
		s.wanted = remoteOf(url, name, revision)
		s.repository.Root, err = repositories.Chart(s.wanted)
	} else {
		s.path = path.Join(".", manifest.Text(fields, "path"))
		s.repository, err = repositories.git(url, revision)
	}
	if err != nil {
		return s, err
	}
	if s.folder, err = s.repository.Join(s.path); err != nil {
		return s, err
	}
	info, err := os.Stat(s.folder)
	if err != nil {
		return s, fmt.Errorf("its source %s does not exist", s.folder)
	}
	if !info.IsDir() {
		return s, nil
	}
	return s, s.override(r.app.name())
}

// override applies the files by which a source's folder changes its own parameters.
func (s *source) override(application string) error {
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + path.Base(application) + ".yaml"} {
		name = path.Join(s.path, name)
		text, err := readInside(s.repository, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var patch table
		if err == nil {
			patch, err = fromYAML[table](string(text))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		s.fields = mergePatch(s.fields, patch)
	}
	return nil
}

// expandEnv fills in Argo CD's build environment.
func (r renderer) expandEnv(s source, text string) string {
	revision := cmp.Or(manifest.Text(s.fields, "targetRevision"), "HEAD")
	environment := map[string]string{
		"$":                                 "$",
		"ARGOCD_APP_NAME":                   r.app.name(),
		"ARGOCD_APP_NAMESPACE":              r.app.namespace(),
		"ARGOCD_APP_PROJECT_NAME":           manifest.Text(r.app.body, "spec", "project"),
		"ARGOCD_APP_REVISION":               revision,
		"ARGOCD_APP_REVISION_SHORT":         revision[:min(len(revision), 7)],
		"ARGOCD_APP_REVISION_SHORT_8":       revision[:min(len(revision), 8)],
		"ARGOCD_APP_SOURCE_PATH":            manifest.Text(s.fields, "path"),
		"ARGOCD_APP_SOURCE_REPO_URL":        manifest.Text(s.fields, "repoURL"),
		"ARGOCD_APP_SOURCE_TARGET_REVISION": manifest.Text(s.fields, "targetRevision"),
		"KUBE_VERSION":                      r.options.Target.KubeVersion,
	}
	return os.Expand(text, func(name string) string { return environment[name] })
}
