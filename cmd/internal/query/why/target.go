package why

import (
	"slices"
	"strings"
)

// Target is how a release was installed. An empty field is as the user said.
type Target struct{ Namespace, ReleaseName string }

// TargetsFor gives the ways of installing a release that might give it an account from a log, plainest first.
func (d Deployed) TargetsFor(account string) []Target {
	namespace, name, _ := strings.Cut(account, "/")
	targets := []Target{{Namespace: namespace}}
	for _, workload := range d.Workloads {
		rendered := workload.Account[strings.LastIndex(workload.Account, "/")+1:]
		before, after, hasName := strings.Cut(rendered, d.Name)
		if d.Name == "" || !hasName || !strings.HasPrefix(name, before) {
			continue
		}
		// A chart leaves out its own name where the release's holds it.
		for _, suffix := range []string{after, strings.TrimPrefix(after, "-"+d.Chart)} {
			if release, fits := strings.CutSuffix(name[len(before):], suffix); fits && release != "" && !slices.Contains(targets, Target{namespace, release}) {
				targets = append(targets, Target{ReleaseName: release}, Target{namespace, release})
			}
		}
	}
	return targets
}

// Flags spells the target for the command line.
func (t Target) Flags() string {
	var flags []string
	if t.Namespace != "" {
		flags = append(flags, "-n", t.Namespace)
	}
	if t.ReleaseName != "" {
		flags = append(flags, "--release-name", t.ReleaseName)
	}
	return strings.Join(flags, " ")
}
