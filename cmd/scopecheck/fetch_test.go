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
spec: {serviceAccountName: NAME, containers: [{name: main, image: "example.com/bot:1.0.0", command: [kubectl, get, pods]}]}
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

// platform refers to a pod in each way that a deployer has. The names of the releases and folders tell which.
var platform = servers.Files{
	"argo/apps.yaml": `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: argo-index}
spec:
  destination: {namespace: a}
  sources:
    - {repoURL: 'CHARTS', chart: bot, targetRevision: 1.x, helm: {valueFiles: [$own/values.yaml]}}
    - {repoURL: 'GIT', targetRevision: main, ref: own}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: parent}
spec: {destination: {namespace: a}, source: {repoURL: 'GIT', targetRevision: v1.0.0, path: children}}
`,
	"flux/all.yaml": `{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: index}, spec: {url: 'CHARTS'}}
---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: chart}, spec: {url: 'oci://REGISTRY/charts/bot', ref: {semver: 1.x}}}
---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: files}, spec: {url: 'oci://REGISTRY/files'}}
---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: git}, spec: {url: 'GIT', ref: {tag: v1.0.0}}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: flux-index}
spec: {chart: {spec: {chart: bot, sourceRef: {kind: HelmRepository, name: index}}}}
---
{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: flux-registry}, spec: {chartRef: {kind: OCIRepository, name: chart}}}
---
{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a}, spec: {sourceRef: {kind: OCIRepository, name: files}}}
---
{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: b}, spec: {path: ./flux, sourceRef: {kind: GitRepository, name: git}}}
`,
	"overlay/kustomization.yaml": `resources: ['GIT//base?ref=v1.0.0', 'CHARTS/pod.yaml']
helmCharts: [{name: bot, repo: 'CHARTS', version: 1.0.0, releaseName: kustomize-chart}]`,
	"terraform/main.tf": `resource "helm_release" "bot" {
  name       = "terraform"
  repository = "oci://REGISTRY/charts"
  chart      = "bot"
  version    = "^1.0"
}`,
}

func TestFetchThenCheckIsAPlatformsWholeJob(t *testing.T) {
	servers.OwnHome(t)
	repository, registry, git := servers.NewRepository(t), servers.NewRegistry(t), servers.NewGit(t)
	bot := servers.Files{"templates/a.yaml": refusedPod(`"{{ .Release.Name }}{{ .Values.suffix }}"`)}
	repository.Add("bot", "1.0.0", bot)
	repository.Put("/charts/pod.yaml", []byte(refusedPod("kustomize-file")))
	registry.Push("charts/bot", "1.4.0", servers.Layer{Type: servers.ChartLayer, Content: servers.Chart("bot", "1.4.0", bot)})
	registry.Push("files", "latest", servers.Layer{Type: "files", Content: servers.Archive("", servers.Files{"a.yaml": refusedPod("flux-artifact")})})
	git.Commit(servers.Files{
		"values.yaml": "suffix: -valued", "flux/a.yaml": refusedPod("flux-git"),
		"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": refusedPod("kustomize-base"),
		"children/a.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: argo-child},
  spec: {destination: {namespace: a}, source: {repoURL: '` + registry.Host() + `/charts', chart: bot, targetRevision: 1.4.0}}}`,
	})
	git.Run("tag", "v1.0.0")
	folder := writeFolder(t, platform, "CHARTS", repository.Address(), "REGISTRY", registry.Host(), "GIT", git.Address())

	expectIn(t, folder, "scopecheck check .", 0, "is not fetched; run `scopecheck fetch`")
	expectIn(t, folder, "cat argo/apps.yaml | scopecheck fetch -", 0, "the chart bot 1.4.0 of "+registry.Host(), " 0 failed")
	expectIn(t, folder, "scopecheck fetch . && scopecheck fetch .", 0, "\n0 fetched")
	var refusals []string
	for name := range strings.FieldsSeq(
		"argo-index-valued argo-child flux-index flux-registry flux-artifact flux-git kustomize-base kustomize-file kustomize-chart terraform") {
		refusals = append(refusals, "/"+name+" cannot list pods")
	}
	expectIn(t, folder, "scopecheck check .", 1, refusals...)
}

func TestDiffShowsWhatAChartBumpLacks(t *testing.T) {
	servers.OwnHome(t)
	repository := servers.NewRepository(t)
	repository.Add("bot", "1.0.0", servers.Files{"templates/a.yaml": strings.Replace(refusedPod("bot"), "[get]", "[list]", 1)})
	repository.Add("bot", "2.0.0", servers.Files{"templates/a.yaml": refusedPod("bot")})
	const application = `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: bot},
  spec: {destination: {namespace: a}, source: {repoURL: 'CHARTS', chart: bot, targetRevision: VERSION}}}`
	folder := writeFolder(t, servers.Files{
		"apps/bot.yaml": strings.Replace(application, "VERSION", "1.0.0", 1), "next": strings.Replace(application, "VERSION", "2.0.0", 1),
	}, "CHARTS", repository.Address())
	expectIn(t, folder, "git init -q && git add apps && git -c user.name=a -c user.email=a@example.com commit -qm a && mv next apps/bot.yaml", 0)

	const diff = " && scopecheck diff apps --from HEAD --fail-on lacks"
	expectIn(t, folder, "scopecheck fetch apps"+diff, 0, "not compared", "the chart bot 1.0.0")
	expectIn(t, folder, "scopecheck fetch apps --from HEAD"+diff, 1, "lacks    list pods in namespace a")
}
