package facts

import (
	"context"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source"
)

// Prepared renders an input once, and makes the release ready for the policy.
func Prepared(ctx context.Context, input source.Input) (release.Release, error) {
	rel, err := input.Render(ctx)
	if err != nil {
		return rel, err
	}
	return rel, Prepare(&rel, input)
}

// Prepare gives a release of an input the settings and facts that the policy reads.
func Prepare(rel *release.Release, input source.Input) error {
	var kinds []WorkloadKind
	if err := input.Settings.Decode("workloadKinds", &kinds); err != nil {
		return err
	}
	rel.Settings = input.Settings.Content
	input.Describe(rel)
	Gather(rel, kinds...)
	return nil
}
