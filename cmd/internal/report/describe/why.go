package describe

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/query/why"
	"scopecheck/cmd/internal/report"
)

var conclusions = map[inspect.Decision]string{
	inspect.Denied:  "the manifests refuse it too",
	inspect.Allowed: "the manifests allow it, so the cluster differs from them",
	inspect.Unknown: "the manifests do not say: it depends on a role that they do not hold",
}

// Why prints a refusal, and what the manifests say of it.
func Why(out io.Writer, explained why.Explanation, releases []why.Deployed) {
	if explained.In == nil {
		fmt.Fprintf(out, "ServiceAccount %s cannot %s %s\n", report.Plain(explained.Account), explained.Verb, report.Plain(explained.Spelling()))
		Field(out, "log", explained.At.String())
		Field(out, "verdict", "the manifests do not hold this account; check the path, -n and --release-name")
		Field(out, "accounts", accountsIn(releases))
		return
	}
	fmt.Fprintln(out, report.Plain("ServiceAccount "+explained.Account+" cannot "+explained.Phrase))
	Field(out, "log", explained.At.String())
	rel := explained.In.Release
	for _, workload := range explained.In.RunningAs(explained.Account) {
		Field(out, "workload", report.Label(workload.ID)+", "+report.Position(rel.Locate(verdict.Place{Document: &workload.Document})))
	}
	Field(out, "verdict", conclusions[explained.Decision])
	if len(explained.AbsentRoles) > 0 {
		Field(out, "cluster", "lacks "+strings.Join(explained.AbsentRoles, " and ")+", which the account is bound to")
	}
	for _, flag := range explained.Causes {
		Field(out, "setting", flag+" causes it; without that the chart allows it")
	}
	for _, flags := range explained.Reversals {
		if explained.Decision == inspect.Allowed {
			Field(out, "setting", "the chart refuses it if it was installed with "+flags)
		} else {
			Field(out, "setting", "the chart allows it with "+flags)
		}
	}
	Grounds(out, rel, explained.Answer)
}

func accountsIn(releases []why.Deployed) string {
	const mostListed = 8
	var accounts []string
	for _, deployed := range releases {
		for _, workload := range deployed.Workloads {
			accounts = append(accounts, strings.TrimPrefix(workload.Account, "ServiceAccount/"))
		}
	}
	slices.Sort(accounts)
	if accounts = slices.Compact(accounts); len(accounts) > mostListed {
		accounts = append(accounts[:mostListed], "...")
	}
	return strings.Join(accounts, ", ")
}
