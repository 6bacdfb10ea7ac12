package report_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/report"
)

func TestSARIFMeetsItsSchema(t *testing.T) {
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	place := verdict.Place{File: "my chart/templates/rbac.yaml", Line: 4}
	checked := result.Result{Path: "my chart", Unread: []release.Unread{{File: "Chart.yaml", Cause: "a dependency is absent"}}}
	checked.Findings = []verdict.Finding{
		{Rule: "missing-permission", Level: verdict.Failure, Message: "refused", Fingerprint: "01", At: place, Related: []verdict.Place{place}},
		{Rule: "missing-permission", Level: verdict.Exception, Message: "waived", Fingerprint: "02", At: place},
		{Rule: "our-own", Level: verdict.Warning, Message: "no place", Fingerprint: "03"},
	}
	for _, results := range [][]result.Result{{checked}, {{Path: "clean"}}} {
		var out bytes.Buffer
		if err := report.Write(&out, "sarif", lib, report.Run{Results: results}); err != nil {
			t.Fatal(err)
		}
		if bytes.Contains(out.Bytes(), []byte(": null")) {
			t.Errorf("the schema allows no null:\n%s", &out)
		}
		log, err := sarif.FromBytes(out.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		// The reader leaves out the schema's own defaults, and would write them back empty.
		run := log.Runs[0]
		run.Language, run.Tool.Driver.Language, run.NewlineSequences = "en", "en", []string{"\n"}
		if err := log.Validate(); err != nil {
			t.Error(err)
		}
		if got, want := len(log.Runs[0].Results), len(results[0].At(verdict.Failure))+len(results[0].At(verdict.Warning)); got != want {
			t.Errorf("%d results, want %d", got, want)
		}
		for _, rule := range log.Runs[0].Tool.Driver.Rules {
			if rule.Help == nil || *rule.Help.Text == "" {
				t.Errorf("%s has no help", *rule.ID)
			}
		}
	}
}

func TestSARIFOpensOneAlertForEachFindingThatCounts(t *testing.T) {
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	checked := result.Result{Path: "chart"}
	for _, fingerprint := range []string{"01", "02", "01"} {
		checked.Findings = append(checked.Findings, verdict.Finding{Rule: "our-own", Level: verdict.Failure, Message: "refused", Fingerprint: fingerprint})
	}
	checked.Findings = append(checked.Findings, verdict.Finding{Rule: "our-own", Level: verdict.Exception, Message: "waived", Fingerprint: "03"})
	var out bytes.Buffer
	if err := report.Write(&out, "sarif", lib, report.Run{Results: []result.Result{checked}}); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromBytes(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var hashes []string
	for _, alert := range log.Runs[0].Results {
		hashes = append(hashes, alert.PartialFingerprints["primaryLocationLineHash"])
	}
	if got, want := strings.Join(hashes, " "), "01:1 02:1 01:2"; got != want {
		t.Errorf("the alerts are %q, want %q", got, want)
	}
	if notes := log.Runs[0].Invocations[0].ToolExecutionNotifications; len(notes) != 1 || !strings.Contains(*notes[0].Message.Text, "waived") {
		t.Errorf("want one notification, of the waived finding:\n%s", &out)
	}
}
