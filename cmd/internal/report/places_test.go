package report_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/report"
)

func TestGitHubAnnotatesTheCallThatBringsANeed(t *testing.T) {
	t.Chdir(t.TempDir())
	related := []verdict.Place{{File: "chart/pod.yaml", Line: 1}, {File: "cmd/main.go", Line: 40}}
	checked := result.Result{Path: "chart"}
	for _, level := range []verdict.Level{verdict.Failure, verdict.Exception} {
		checked.Findings = append(checked.Findings, verdict.Finding{Level: level, Message: "m", At: verdict.Place{File: "chart/role.yaml", Line: 7}, Related: related})
	}
	var out strings.Builder
	if err := report.Write(&out, "github", nil, report.Run{Results: []result.Result{checked}}); err != nil {
		t.Fatal(err)
	}
	annotated := regexp.MustCompile(`::error [^:]*|::\w+ file=cmd\S*::m`).FindAllString(out.String(), -1)
	if wanted := []string{"::error file=chart/role.yaml,line=7", "::error file=cmd/main.go,line=40"}; !slices.Equal(annotated, wanted) {
		t.Errorf("got %q in\n%s", annotated, &out)
	}
}
