package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/servers"
	"scopecheck/cmd/internal/safefs"
)

// writeFolder writes files into a new folder, with pairs of a placeholder and its text.
func writeFolder(t *testing.T, files servers.Files, replacements ...string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := safefs.WriteWhole(filepath.Join(folder, name), []byte(strings.NewReplacer(replacements...).Replace(text)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// expectIn runs a command line in a folder, and checks its status and that it prints some texts.
func expectIn(t *testing.T, folder, line string, status int, texts ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir = folder
	output, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status {
		t.Fatalf("%s: status %d, want %d:\n%s", line, got, status, output)
	}
	for _, text := range texts {
		if !strings.Contains(string(output), text) {
			t.Errorf("%s: the output lacks %q:\n%s", line, text, output)
		}
	}
}

// refusedPod needs to list pods, and its account may only get them.
func refusedPod(name string) string {
	return strings.ReplaceAll(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: NAME}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: NAME}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: NAME}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: NAME}
subjects: [{kind: ServiceAccount, name: NAME}]
---
apiVersion: v1
kind: Pod
metadata: {name: NAME}
spec: {serviceAccountName: NAME, containers: [{name: main, image: "example.com/NAME:1.0.0", command: [kubectl, get, pods]}]}
`, "NAME", name)
}

func TestFetchBringsDependenciesOfDependencies(t *testing.T) {
	servers.OwnHome(t)
	repository, registry := servers.NewRepository(t), servers.NewRegistry(t)
	registry.Push("charts/inner", "2.0.0", servers.Layer{
		Type: servers.ChartLayer, Content: servers.Chart("inner", "2.0.0", servers.Files{"templates/a.yaml": refusedPod("inner")}),
	})
	repository.Add("outer", "1.0.0", servers.Files{
		"Chart.yaml": "{apiVersion: v2, name: outer, version: 1.0.0, dependencies: [{name: inner, version: 2.x, repository: 'oci://" + registry.Host() + "/charts'}]}",
	})
	repository.Add("outer", "1.1.0", nil)
	folder := writeFolder(t, servers.Files{
		"app/Chart.yaml":       "{apiVersion: v2, name: app, version: 1.0.0, dependencies: [{name: outer, version: 1.x, repository: 'CHARTS'}]}",
		"app/Chart.lock":       "dependencies: [{name: outer, version: 1.0.0, repository: 'CHARTS'}]",
		"app/templates/a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
		"limited.yaml":         "{version: 1, fetch: {hosts: ['" + repository.Host() + "']}}",
	}, "CHARTS", repository.Address())

	expectIn(t, folder, "scopecheck check app", 3, "the dependency outer is not in charts/")
	expectIn(t, folder, "scopecheck fetch . --dry-run", 0, "would fetch the chart outer 1.0.0 of "+repository.Host()+"/charts\n", "1 to fetch")
	expectIn(t, folder, "scopecheck fetch app --settings limited.yaml", 3,
		"cannot fetch the chart inner 2.x of "+registry.Host()+"/charts: "+registry.Host()+" is not an allowed host", "1 fetched, 0 in the cache already, 1 failed")
	expectIn(t, folder, "scopecheck fetch app --settings limited.yaml --allow-partial", 0, "left out: cannot fetch the chart inner")
	expectIn(t, folder, "scopecheck fetch app --settings limited.yaml --allow-host 127.0.0.1", 0, "/charts (2.0.0)\n", "1 fetched, 1 in the cache already")
	expectIn(t, folder, "scopecheck check app", 1, "Pod default/inner cannot list pods")

	registry.Close()
	expectIn(t, folder, "scopecheck fetch app", 3, "connection refused; the cache still holds 2.0.0")
	expectIn(t, folder, "scopecheck fetch absent", 3, "absent")
}

func TestAnImageBumpIsJudgedByTheSourceAtItsTag(t *testing.T) {
	servers.OwnHome(t)
	git := servers.NewGit(t)
	for _, edition := range [][2]string{{"v1.0.0", "kubectl get pod web"}, {"v1.1.0", "kubectl get secrets"}} {
		git.Commit(servers.Files{"cmd/run.sh": "#!/bin/sh\n" + edition[1] + "\n"})
		git.Run("tag", edition[0])
	}
	folder := writeFolder(t, servers.Files{
		"Chart.yaml":       "{apiVersion: v2, name: app, version: 1.0.0}",
		"values.yaml":      "tag: 1.0.0",
		"templates/a.yaml": strings.Replace(refusedPod("bot"), `1.0.0", command: [kubectl, get, pods]`, `{{ .Values.tag }}"`, 1),
		".scopecheck.yaml": "{version: 1, needs: [{image: bot, source: 'GIT//cmd'}]}",
		"pinned.yaml":      "{version: 1, needs: [{workload: bot, source: 'GIT?ref=main'}]}",
		"imageless.yaml":   "{version: 1, needs: [{workload: bot, source: 'GIT'}]}",
	}, "GIT", git.Address())

	const check = "scopecheck check . --matrix none"
	expectIn(t, folder, check, 0, "/team/app at 1.0.0 is not fetched; run `scopecheck fetch`")
	expectIn(t, folder, "scopecheck fetch . && "+check+" --strict", 0, "at 1.0.0 (v1.0.0)")
	expectIn(t, folder, "scopecheck fetch . --set tag=1.1.0 && "+check+" --set tag=1.1.0", 1, "Pod default/bot cannot list secrets")
	expectIn(t, folder, check+" --set tag=latest", 0, "no tag of its image tells the revision")
	expectIn(t, folder, "scopecheck fetch . --settings pinned.yaml && "+check+" --settings pinned.yaml", 1, "cannot list secrets")
	expectIn(t, folder, "scopecheck fetch . --settings imageless.yaml", 3, "imageless.yaml", "needs an image")
}
