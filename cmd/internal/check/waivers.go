package check

import (
	"fmt"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

// warnOfUnusedWaivers runs last, because a waiver counts as used when it matches in any render of any input.
func warnOfUnusedWaivers(inputs []source.Input, results []result.Result) {
	settled := map[[2]string]bool{}
	for i, checked := range results {
		for _, finding := range checked.Findings {
			for _, id := range finding.Waivers {
				settled[[2]string{inputs[i].Settings.Path, id}] = true
			}
		}
	}
	for i := range results {
		for _, waiver := range results[i].Waivers {
			if key := [2]string{inputs[i].Settings.Path, waiver.ID}; !settled[key] {
				settled[key] = true
				add(&results[i], inputs[i], unusedWaiver(waiver, inputs[i]))
			}
		}
		results[i].Sort()
	}
}

func unusedWaiver(waiver verdict.Waiver, input source.Input) verdict.Finding {
	finding := verdict.Finding{
		Rule: "unused-waiver", Level: verdict.Warning, Object: waiver.Holder, Key: waiver.ID, At: waiver.At,
		Summary: fmt.Sprintf("%s, for %s, matches no finding", waiver.ID, waiver.Rule),
		Fix:     "remove it, or correct its object or permission",
	}
	if waiver.Holder == "" {
		finding.Object = "Settings//" + input.Settings.Path
		finding.At = verdict.Place{File: input.Settings.Path, Line: input.Settings.LineOf("waivers", waiver.Index)}
	}
	finding.Message = finding.Summary + ". Fix: " + finding.Fix
	return finding
}
