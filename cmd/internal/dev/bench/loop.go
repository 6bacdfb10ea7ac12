//go:build unix

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
	"scopecheck/cmd/internal/source/chart"
)

const kubeVersion = chart.DefaultKubeVersion

// timeLoop gives helm and conftest the settings that the search renders, less those that the chart refuses.
func timeLoop(ctx context.Context, folder string, search time.Duration, sample int) error {
	settings, err := settingsOf(ctx, folder)
	if err != nil {
		return err
	}
	step, count, took := 1, 0, time.Duration(0)
	if sample > 0 {
		step = max(len(settings)/sample, 1)
	}
	for i := 0; i < len(settings); i += step {
		line := fmt.Sprintf("helm template %s --kube-version %s %s | conftest test --no-fail --config-file .conftest.yaml -",
			chart.ShellWord(folder), kubeVersion, settings[i])
		one, err := measureOnce(ctx, []string{"bash", "-o", "pipefail", "-c", line})
		if err != nil {
			return err
		}
		count, took = count+1, took+one.time
	}
	took = took * time.Duration(len(settings)) / time.Duration(count)
	scaled := ""
	if count < len(settings) {
		scaled = fmt.Sprintf(" (scaled from %d)", count)
	}
	fmt.Printf("| %s | %d | %s%s | %.0f |\n", filepath.Base(folder), len(settings), seconds(took), scaled, ratio(took, search))
	return nil
}

// settingsOf returns the flags of each render. Which renders a search makes does not depend on what it finds.
func settingsOf(ctx context.Context, folder string) ([]string, error) {
	loaded, err := chart.Load(folder, chart.Options{OmitCRDSchemas: true})
	if err != nil {
		return nil, err
	}
	settings := []string{""}
	findNothing := func(context.Context, release.Release, *release.Release) (verdict.Verdict, error) {
		return verdict.Verdict{}, nil
	}
	_, err = search.Search(ctx, loaded, nil, findNothing, search.Options{
		Visit: func(flags string, _ release.Release) { settings = append(settings, flags) },
	})
	return settings, err
}
