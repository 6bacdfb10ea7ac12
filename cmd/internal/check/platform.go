package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

// checkRelease judges an input that is already rendered and, if asked, searches the charts of its Applications.
func (c Checker) checkRelease(ctx context.Context, input source.Input) (result.Result, error) {
	checked, err := c.checkOnce(ctx, input)
	if err != nil {
		return checked, err
	}
	if platform := input.Release.Context.PlatformContext; platform != nil && len(platform.Shares) > 0 {
		checked.Shares, checked.Remarks = platform.Shares, append(checked.Remarks, describeCluster(platform))
	}
	if !c.SearchApplications {
		return checked, nil
	}
	for _, installed := range input.Installed {
		// Each chart is searched alone, from its Application's values: judging the whole cluster every time would take minutes.
		alone := input
		alone.Chart, alone.Values = installed.Chart, installed.Values
		c.prepare([]source.Input{alone})
		explored, err := c.explore(ctx, alone)
		if err != nil {
			checked.Errors = append(checked.Errors, result.Failed(input.Path, fmt.Errorf("searching %s: %w", installed.Label, err)).Errors...)
			continue
		}
		findings := eachLocated(explored.Found)
		for i, finding := range findings {
			findings[i] = inApplication(finding, installed.Application)
		}
		take(&checked, input, findings)
		for _, sentence := range explored.Summary.Sentences() {
			checked.Remarks = append(checked.Remarks, installed.Label+": "+sentence)
		}
	}
	checked.Sort()
	return checked, nil
}

func describeCluster(platform *release.PlatformContext) string {
	switch {
	case platform.Shares[0].Kind == "Application":
		return fmt.Sprintf("Applications on the cluster %s (%d): %s.", platform.Cluster,
			len(platform.Applications), strings.Join(slices.Sorted(maps.Keys(platform.Applications)), ", "))
	case platform.Clusters > 1:
		return fmt.Sprintf("checked %s for the cluster %s", platform.Shares, platform.Cluster)
	default:
		return "checked " + platform.Shares.String()
	}
}

func inApplication(finding verdict.Finding, name string) verdict.Finding {
	finding = finding.Noting("application", name)
	extra := map[string]any{"application": name}
	maps.Copy(extra, finding.Extra)
	finding.Extra = extra
	return finding
}
