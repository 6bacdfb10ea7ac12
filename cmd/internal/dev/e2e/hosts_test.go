//go:build e2e

package e2e_test

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
)

// hostFinding is what every host can say of a finding.
type hostFinding struct {
	Level, Rule, Object, Message string
	Permission                   *verdict.Permission
	Permissions                  []*verdict.Permission
}

// hostCase is a fixture as the other hosts get it: after `scopecheck render`, which changes most of them not at all.
type hostCase struct {
	fixture.Case

	judge     *engine.Engine
	policy    string
	settings  table
	cluster   []manifest.Object
	rendered  string
	annotated bool
}

func TestHostsGiveTheDriversFindings(t *testing.T) {
	judge, cases := embeddedEngine(t), fixture.Cases(t)
	policy := leanPolicy(t, cases)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			h, flags := hostCase{Case: c, judge: judge, policy: policy, settings: table{"version": 1}}, []string{c.Path, "-n", fixture.Namespace}
			if c.Settings != "" {
				must(t, yaml.Unmarshal([]byte(readText(t, c.Settings)), &h.settings))
				flags = append(flags, "--settings", c.Settings)
			}
			h.settings["namespace"] = fixture.Namespace
			if c.Cluster != "" {
				h.cluster, flags = parseObjects(t, readText(t, c.Cluster)), append(flags, "--cluster", c.Cluster)
			}
			h.rendered = invocation{}.succeed(t, driver(t), append([]string{"render"}, flags...)...)
			h.annotated = h.onlyNeedsWereAdded(t)
			found := readResults(t, invocation{}.succeed(t, driver(t), append([]string{"check", "--no-fail", "-o", "json"}, flags...)...))
			t.Run("conftest", func(t *testing.T) { h.compareConftest(t, found) })
			t.Run("gator", func(t *testing.T) { h.compareGator(t, found) })
		})
	}
}

// onlyNeedsWereAdded checks that render changed nothing but workloads' needs, and says whether it changed those.
func (h hostCase) onlyNeedsWereAdded(t *testing.T) (changed bool) {
	t.Helper()
	before, after := parseObjects(t, readText(t, h.Path)), parseObjects(t, h.rendered)
	if len(before) != len(after) {
		t.Fatalf("render made %d objects of %d", len(after), len(before))
	}
	for i := range before {
		changed = changed || before[i].Digest != after[i].Digest
		for _, object := range []manifest.Object{before[i], after[i]} {
			annotations := manifest.Table(object.Body, "metadata", "annotations")
			if delete(annotations, need.Annotation); len(annotations) == 0 {
				delete(manifest.Table(object.Body, "metadata"), "annotations")
			}
		}
		if diff := cmp.Diff(before[i].Body, after[i].Body); diff != "" {
			t.Errorf("render changed more than needs:\n%s", diff)
		}
	}
	return changed
}

func (h hostCase) compareConftest(t *testing.T, byDriver []hostFinding) {
	t.Helper()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"settings.json": asJSON(t, h.settings), "cluster.json": asJSON(t, asList(h.cluster))})
	// With the plain file where render changed nothing, conftest's own parser reads what people wrote.
	input := readText(t, h.Path)
	if h.annotated {
		input = h.rendered
	}
	output := invocation{dir: h.policy, stdin: input}.succeed(t, "conftest", "test", "--config-file", inProject(".conftest.yaml"),
		"--data", dir, "--no-fail", "-o", "json", "-")
	got, want := readResults(t, output), h.runningIn("conftest", byDriver)
	if h.annotated {
		got, want = byPermission(got), byPermission(want)
	}
	compareFindings(t, want, got)
}

// compareGator holds Gatekeeper to the driver's verdict with all but the workloads as --cluster, since an
// inventory is the whole truth. It must also fail each workload whose permissions the plain run fails.
func (h hostCase) compareGator(t *testing.T, byDriver []hostFinding) {
	t.Helper()
	anyRole := parseObjects(t, "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: synced}}")
	rel := release.Release{Namespace: fixture.Namespace, Settings: h.settings, Cluster: slices.Concat(h.cluster, anyRole)}
	rel.Context = release.Context{CompleteKinds: []string{"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"}}
	for _, object := range parseObjects(t, h.rendered) {
		if isReviewed(object) {
			rel.Objects = append(rel.Objects, object)
		} else {
			rel.Cluster = append(rel.Cluster, object)
		}
	}
	judged, err := h.judge.Evaluate(t.Context(), rel, nil)
	must(t, err)
	var want []hostFinding
	for _, found := range judged.Findings {
		if found.Level != verdict.Exception {
			want = append(want, hostFinding{Level: string(found.Level), Rule: found.Rule, Object: found.Object, Message: found.Summary, Permission: found.Permission})
		}
	}
	got := h.runGator(t, slices.Concat(rel.Objects, rel.Cluster))
	compareFindings(t, h.runningIn("gatekeeper", want), got)

	for _, found := range byDriver {
		fails := func(other hostFinding) bool { return other.Object == found.Object && other.Level == "failure" }
		isUnderReview := slices.ContainsFunc(judged.Workloads, func(workload verdict.Workload) bool { return workload.ID == found.Object })
		if found.Level == "failure" && strings.HasSuffix(found.Rule, "-permission") && len(h.runningIn("gatekeeper", []hostFinding{found})) > 0 &&
			isUnderReview && !slices.ContainsFunc(got, fails) {
			t.Errorf("gator does not fail what the driver does: %s", found.Message)
		}
	}
}

func isReviewed(object manifest.Object) bool {
	_, builtIn := kinds.ByKind(object.Group(), object.Kind())
	return builtIn && slices.Contains([]string{"CronJob", "DaemonSet", "Deployment", "Job", "Pod", "ReplicaSet", "ReplicationController", "StatefulSet"}, object.Kind())
}

func (h hostCase) runGator(t *testing.T, objects []manifest.Object) []hostFinding {
	t.Helper()
	folder := filepath.Join(freshBundle(t), "gatekeeper")
	for _, name := range []string{"constraint-failures.yaml", "constraint-warnings.yaml"} {
		constraint := parseObjects(t, readText(t, filepath.Join(folder, name)))[0]
		maps.Copy(manifest.Table(constraint.Body, "spec", "parameters"), h.settings)
		objects = append(objects, constraint)
	}
	output := invocation{stdin: asStream(t, objects...)}.succeed(t, "gator", "test", "-f", filepath.Join(h.policy, "template.yaml"), "-o", "json")
	var violations []struct {
		Msg      string
		Metadata struct{ Details hostFinding }
	}
	must(t, json.Unmarshal([]byte(output), &violations))
	var found []hostFinding
	for _, violation := range violations {
		details := violation.Metadata.Details
		details.Message, _, _ = strings.Cut(violation.Msg, " ["+details.Rule+"]")
		found = append(found, details)
	}
	return found
}

// runningIn keeps the findings of the rules that a host runs. Notices belong to no rule, and run everywhere.
func (h hostCase) runningIn(host string, found []hostFinding) []hostFinding {
	return slices.DeleteFunc(slices.Clone(found), func(finding hostFinding) bool {
		rule, isRule := h.judge.Library().Rule(finding.Rule)
		return isRule && !slices.Contains(rule.Hosts, host)
	})
}

// readResults reads conftest's JSON, which is also the driver's.
func readResults(t *testing.T, output string) []hostFinding {
	t.Helper()
	type result struct {
		Msg      string
		Metadata hostFinding
	}
	var files []struct{ Failures, Warnings, Skipped []result }
	must(t, json.Unmarshal([]byte(output), &files))
	var found []hostFinding
	for _, file := range files {
		for level, results := range map[string][]result{"failure": file.Failures, "warning": file.Warnings, "skipped": file.Skipped} {
			for _, result := range results {
				if result.Metadata.Message = result.Msg; result.Metadata.Level == "" {
					result.Metadata.Level = level
				}
				// conftest prints these in a line of its own.
				if result.Metadata.Rule != "unknown-needs" && result.Metadata.Rule != "partial-needs" {
					found = append(found, result.Metadata)
				}
			}
		}
	}
	return found
}

// byPermission leaves out wording and grouping, which tell where a need came from, and what was not checked.
func byPermission(found []hostFinding) []hostFinding {
	var single []hostFinding
	for _, finding := range found {
		if len(finding.Permissions) == 0 {
			finding.Permissions = []*verdict.Permission{finding.Permission}
		}
		for _, permission := range finding.Permissions {
			if finding.Level != "skipped" {
				single = append(single, hostFinding{Level: finding.Level, Rule: finding.Rule, Object: finding.Object, Permission: permission})
			}
		}
	}
	return single
}

func compareFindings(t *testing.T, want, got []hostFinding) {
	t.Helper()
	order := cmpopts.SortSlices(func(a, b hostFinding) bool { return asJSON(t, a) < asJSON(t, b) })
	if diff := cmp.Diff(want, got, order, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-driver +host):\n%s", diff)
	}
}

func asList(objects []manifest.Object) table {
	items := []table{}
	for _, object := range objects {
		items = append(items, object.Body)
	}
	return table{"apiVersion": "v1", "kind": "List", "items": items}
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	must(t, err)
	return string(text)
}
