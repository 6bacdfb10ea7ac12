package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"scopecheck/cmd/internal/dev/servers"
)

const socketsAreFatal = "SCOPECHECK_TEST_SOCKETS_ARE_FATAL"

// With that variable, the kernel ends the program when it opens an IP socket, whichever library does so.
func init() {
	if os.Getenv(socketsAreFatal) == "" {
		return
	}
	const (
		load, equals, give    = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ, unix.BPF_RET
		number, firstArgument = 0, 16
	)
	filter := []unix.SockFilter{
		{Code: load, K: number},
		{Code: equals, K: unix.SYS_SOCKET, Jf: 4},
		{Code: load, K: firstArgument},
		{Code: equals, K: unix.AF_INET, Jt: 1},
		{Code: equals, K: unix.AF_INET6, Jf: 1},
		{Code: give, K: unix.SECCOMP_RET_KILL_PROCESS},
		{Code: give, K: unix.SECCOMP_RET_ALLOW},
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		panic(err)
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, err := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); err != 0 {
		panic(err)
	}
}

// bait holds each kind of input, with every reference that a library might follow pointing at SERVER.
var bait = servers.Files{
	"chart/Chart.yaml":          "{apiVersion: v2, name: a, version: 1.0.0, dependencies: [{name: b, version: 1.0.0, repository: 'SERVER'}]}",
	"chart/templates/pod.yaml":  `{apiVersion: v1, kind: Pod, metadata: {name: 'a{{ getHostByName "localhost" }}{{ len (lookup "v1" "Pod" "" "") }}'}}`,
	"schema/Chart.yaml":         "{apiVersion: v2, name: c, version: 1.0.0}",
	"schema/values.schema.json": `{"$ref": "SERVER/schema.json"}`,
	"base/kustomization.yaml":   "{resources: ['SERVER/a.yaml', 'SERVER/team/app.git//base'], helmCharts: [{name: b, repo: 'SERVER'}]}",
	"patch/kustomization.yaml":  "{patches: [{path: 'SERVER/patch.yaml'}]}",
	"argo/app.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {destination: {namespace: a},
  sources: [{repoURL: 'SERVER', chart: b, helm: {valueFiles: ['SERVER/values.yaml']}}, {repoURL: 'SERVER/team/app.git', path: a}]}}`,
	"flux/release.yaml": `{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: a}, spec: {url: 'SERVER'}}
---
{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: a}, spec: {chart: {spec: {chart: b, sourceRef: {kind: HelmRepository, name: a}}}}}`,
	"terraform/main.tf": "module \"a\" {\n source = \"SERVER/a.zip\"\n}\nresource \"helm_release\" \"b\" {\n name = \"b\"\n chart = \"b\"\n repository = \"SERVER\"\n}\n",
	"program/go.mod":    "module a\n\ngo 1.21\n\nrequire example.com/b v1.0.0\n",
	"program/go.sum":    "example.com/b v1.0.0 h1:" + strings.Repeat("A", 43) + "=\nexample.com/b v1.0.0/go.mod h1:" + strings.Repeat("A", 43) + "=\n",
	"program/main.go":   "package main\n\nimport _ \"example.com/b\"\n",
	"pod.log":           `pods is forbidden: User "system:serviceaccount:a:b" cannot list resource "pods" in API group "" at the cluster scope`,
	"kubeconfig":        "{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: 'SERVER'}}]}",
}

func TestOnlyFetchAndSnapshotOpenAConnection(t *testing.T) {
	servers.OwnHome(t)
	server := servers.Web(t)
	folder := writeFolder(t, bait, "SERVER", server.URL)
	paths := []string{"chart", "schema", "base", "patch", "argo", "flux", "terraform"}
	// A command that is not listed gets the paths.
	arguments := map[string][]string{
		"can-i": append([]string{"get", "pods", "--as", "a/b"}, paths...), "why": append([]string{"pod.log"}, paths...),
		"diff": {"chart", "argo"}, "fix": {"chart"}, "derive": {"program"}, "explain": {}, "snapshot": {},
	}
	lines := [][]string{append([]string{"fetch", "--dry-run"}, paths...)}
	for _, command := range rootCommand().Commands() {
		given, isListed := arguments[command.Name()]
		if !isListed {
			given = paths
		}
		lines = append(lines, append([]string{command.Name()}, given...))
	}
	for _, line := range lines {
		if err := parseUsage(line); err != nil {
			t.Fatalf("%v: %v", line, err)
		}
		command := exec.CommandContext(t.Context(), "scopecheck", line...)
		command.Dir, command.Env = folder, append(os.Environ(), socketsAreFatal+"=1", "KUBECONFIG=kubeconfig", "GOPROXY="+server.URL)
		output, _ := command.CombinedOutput()
		connected := command.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGSYS || strings.Contains(string(output), fmt.Sprint(syscall.SIGSYS))
		if may := line[0] == "snapshot" || line[0] == "fetch" && !slices.Contains(line, "--dry-run"); connected != may {
			t.Errorf("%v: opened a socket: %t\n%s", line, connected, output)
		}
	}
}
