package fetch

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"scopecheck/cmd/internal/model/release"
)

var (
	fixedVersion = regexp.MustCompile(`^(v?\d+\.\d+\.\d+([-+][\w.+-]+)?|[0-9a-f]{40}|(.*@)?sha256:[0-9a-f]{64})$`)
	fixedPath    = regexp.MustCompile(`/.*(\d+\.\d+\.\d+|[0-9a-f]{40})`)
)

// isPinned reports whether a remote stands for one content for good, so that its server need not be asked again.
func isPinned(remote release.Remote) bool {
	if kind := remote.Kind(); kind == release.ChartArchive || kind == release.PlainFile {
		return fixedPath.MatchString(remote.Address())
	}
	return fixedVersion.MatchString(remote.Version)
}

// pick chooses as Helm, Flux and Argo CD do: the very version, else the highest in the range.
// A pre-release counts only for a range that names one.
func pick(remote release.Remote, offered []string) (string, error) {
	if slices.Contains(offered, remote.Version) && remote.Version != "" {
		return remote.Version, nil
	}
	filter, err := regexp.Compile(remote.TagFilter)
	if err != nil {
		return "", fmt.Errorf("the filter for its tags: %w", err)
	}
	wanted, err := semver.NewConstraint(cmp.Or(remote.Version, "*"))
	if err != nil {
		return "", fmt.Errorf("it has no %s", remote.Version)
	}
	var best, newest *semver.Version
	var bestName string
	for _, name := range slices.Sorted(slices.Values(offered)) {
		// An OCI tag has _ for a version's +.
		version, err := semver.NewVersion(strings.ReplaceAll(name, "_", "+"))
		if err != nil || !filter.MatchString(name) || isBareNumber(name) {
			continue
		}
		if newest == nil || version.GreaterThan(newest) {
			newest = version
		}
		if wanted.Check(version) && (best == nil || !version.LessThan(best)) {
			best, bestName = version, name
		}
	}
	switch {
	case best != nil:
		return bestName, nil
	case newest != nil:
		return "", fmt.Errorf("it has no version %s; the newest is %s", cmp.Or(remote.Version, "but pre-releases"), newest.Original())
	default:
		return "", fmt.Errorf("it has no version %s", cmp.Or(remote.Version, "at all"))
	}
}

// isBareNumber tells a date or build number, which would outrank every release, from a version.
func isBareNumber(tag string) bool {
	number, _, _ := strings.Cut(tag, "-")
	return !strings.Contains(number, ".")
}
