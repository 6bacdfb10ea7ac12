package source

import (
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/source/manifests"
)

// DependsOn reports whether a change to a file, which may be gone, can change the input. The file's path is real.
// It errs towards yes: a platform or Terraform may read any file. Source code is not its concern.
func (in Input) DependsOn(file string) bool {
	// A submodule changes as one, with all that lies in it.
	overlaps := func(path string) bool { return isBelow(file, realPath(path)) || isBelow(realPath(path), file) }
	switch context := in.Release.Context; {
	case context.PlatformContext != nil, context.Terraform != nil:
		return true
	case slices.Contains(config.FileNames, filepath.Base(file)) && isBelow(realPath(in.Path), filepath.Dir(file)):
		return true
	case in.Settings.Path != "" && overlaps(in.Settings.Path):
		return true
	case in.Chart != nil && filepath.Base(file) == "Chart.yaml" && in.Chart.Lacks(filepath.Base(filepath.Dir(file))):
		return true
	case in.isLoose && (!manifests.IsManifestName(file) || ChartAround(file) != ""):
		return false
	default:
		return slices.ContainsFunc(in.reads, overlaps) || !in.isLoose && overlaps(in.Path)
	}
}
