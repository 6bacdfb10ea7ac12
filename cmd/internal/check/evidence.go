package check

import (
	"context"
	"slices"
	"sync"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
)

// searchWithEvidence runs a search, and runs it again in the rare case that one render showed what another wanted to know.
func searchWithEvidence(judge search.Judge, run func(search.Judge) (search.Result, error)) (search.Result, error) {
	var (
		lock          sync.Mutex
		shown, wanted = map[string]bool{}, map[string]bool{}
	)
	found, err := run(func(ctx context.Context, rel release.Release, previous *release.Release) (verdict.Verdict, error) {
		judged, err := judge(ctx, rel, previous)
		lock.Lock()
		defer lock.Unlock()
		for _, sign := range judged.Evidence.Shown {
			shown[sign] = true
		}
		for _, sign := range judged.Evidence.Wanted {
			wanted[sign] = true
		}
		return judged, err
	})
	var evidence []string
	for sign := range wanted {
		if shown[sign] {
			evidence = append(evidence, sign)
		}
	}
	if err != nil || len(evidence) == 0 {
		return found, err
	}
	slices.Sort(evidence)
	return run(func(ctx context.Context, rel release.Release, previous *release.Release) (verdict.Verdict, error) {
		rel.Context.Evidence = evidence
		return judge(ctx, rel, previous)
	})
}
