package derive

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"

	"scopecheck/cmd/internal/derive/project"
	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/manifests"
)

var (
	goFile    = regexp.MustCompile(`\.go$|^go\.(mod|sum|work)$|^PROJECT$`)
	goTest    = regexp.MustCompile(`_test\.go$`)
	roleKind  = regexp.MustCompile(`kind"?:\s*"?(Cluster)?Role`)
	imageLine = regexp.MustCompile(`(?m)^\s*(?:repository|image):\s*["']?([\w./:@-]+)`)
)

// Touches gives a test of whether some changed files, of one repository, may change the needs that Attach gives an input.
// It reads no program, and so takes any Go file for a part of each.
func Touches(ctx context.Context, changed []string) func(source.Input) bool {
	hasCode, hasRoles := slices.ContainsFunc(changed, isCode), slices.ContainsFunc(changed, isReference)
	read := &readings{ctx: ctx, projects: map[string]*project.Project{}}
	return func(in source.Input) bool {
		for _, entry := range manifest.List(in.Settings.Content, "needs") {
			for _, key := range []string{"source", "reference"} {
				written := manifest.Text(entry, key)
				if written == "" || remoteSource.MatchString(written) {
					continue
				}
				named := safefs.Checkout{Root: filepath.Join(filepath.Dir(in.Settings.Path), written)}
				if key == "source" && hasCode || slices.ContainsFunc(changed, named.Holds) {
					return true
				}
			}
		}
		if !hasCode && !hasRoles {
			return false
		}
		around := read.newFinder(in, nil).project
		return around != nil && slices.ContainsFunc(imagesOf(ctx, in), around.Owns)
	}
}

func isCode(file string) bool {
	name := filepath.Base(file)
	return goFile.MatchString(name) && !goTest.MatchString(name) || project.IsBuildFile(name)
}

func isReference(file string) bool {
	if !manifests.IsManifestName(file) || safefs.IsLink(file) || source.ChartAround(file) != "" {
		return false
	}
	text, _ := document.ReadRegular(file)
	return roleKind.Match(text)
}

// imagesOf lists those that an input runs, and those that a chart may run under other values.
func imagesOf(ctx context.Context, in source.Input) (images []string) {
	rendered, _ := in.Render(ctx) // The check reports a render that fails.
	for _, object := range rendered.Objects {
		images = append(images, imagesIn(object.Body)...)
	}
	if in.Chart == nil {
		return images
	}
	for _, text := range in.Chart.Text() {
		for _, line := range imageLine.FindAllStringSubmatch(text, -1) {
			images = append(images, line[1])
		}
	}
	return images
}
