package chart

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"

	"scopecheck/cmd/internal/source/chart/interp"
)

// helmTexts renders a chart with nothing but helm's own packages.
func helmTexts(c *Chart, values map[string]any) (map[string]string, error) {
	root, err := loader.Load(c.path)
	if err != nil {
		return nil, err
	}
	values = interp.Copy(values)
	if err := chartutil.ProcessDependenciesWithMerge(root, values); err != nil {
		return nil, err
	}
	install := chartutil.ReleaseOptions{Name: c.options.ReleaseName, Namespace: c.options.Namespace, Revision: 1, IsInstall: true}
	top, err := chartutil.ToRenderValuesWithSchemaValidation(root, values, install, c.capabilities(&layout{}), c.options.SkipSchema)
	if err != nil {
		return nil, err
	}
	return engine.Render(root, top)
}

// differenceFromHelm is empty when both write the same text, or both refuse to.
// It leaves out the files that helm itself writes differently each time.
func differenceFromHelm(t *testing.T, c *Chart, values map[string]any) string {
	t.Helper()
	want, helmErr := helmTexts(c, values)
	rendering, err := c.Trace(t.Context(), values)
	if _, badOutput := err.(*outputError); badOutput && helmErr == nil { //nolint:errorlint // It is never wrapped.
		err = nil
	}
	if err != nil || helmErr != nil {
		if (err == nil) != (helmErr == nil) && (err != nil || len(c.absent) == 0) {
			return cmp.Diff(errorText(helmErr), errorText(err))
		}
		return ""
	}
	var differences string
	for _, output := range rendering.Outputs {
		if name := output.Template.name; want[name] != output.text {
			if again, _ := helmTexts(c, values); again[name] == want[name] {
				differences += name + ":\n" + cmp.Diff(want[name], output.text)
			}
		}
	}
	return differences
}

func errorText(err error) string {
	if err == nil {
		return "no error"
	}
	return err.Error()
}
