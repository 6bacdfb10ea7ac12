package search_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
)

func TestATrialIsJudgedWithTheSubchartsThatItBearsOn(t *testing.T) {
	const subcharts = 30
	umbrella := files{}
	for i := range subcharts {
		name := fmt.Sprint("part", i)
		umbrella["charts/"+name+"/Chart.yaml"] = "{apiVersion: v2, name: " + name + ", version: 1.0.0}"
		umbrella["charts/"+name+"/values.yaml"] = "wide: false"
		umbrella["charts/"+name+"/templates/all.yaml"] = strings.ReplaceAll(role("{{ if .Values.wide }}two{{ end }}")+"---\n"+pod(""), "app", name)
	}
	// The fault takes a rule of one subchart and a pod of another, which runs as the same account.
	umbrella["charts/part7/templates/all.yaml"] = strings.ReplaceAll(role("{{ if .Values.wide }}LEFT{{ end }}"), "app", "part7")
	umbrella["charts/part9/templates/guest.yaml"] = strings.NewReplacer("{name: app}", "{name: guest}", "app", "part7").Replace(pod("RIGHT"))

	var judged atomic.Int64
	counting := func(ctx context.Context, rel release.Release, previous *release.Release) (verdict.Verdict, error) {
		judged.Add(int64(len(rel.Objects)))
		return markers(ctx, rel, previous)
	}
	searched, err := search.Search(t.Context(), umbrella.load(t), nil, counting, search.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(searched.Found) != 1 || searched.Found[0].Finding.Reproduce != "--set part7.wide=true" {
		t.Fatalf("found %+v", searched.Found)
	}
	whole := len(searched.Release.Objects)
	if shown := len(searched.Found[0].Release.Objects); shown != whole {
		t.Errorf("the fault was confirmed on %d of %d objects", shown, whole)
	}
	if most := whole * subcharts / 3; judged.Load() > int64(most) {
		t.Errorf("%d objects were judged, want at most %d", judged.Load(), most)
	}
}
