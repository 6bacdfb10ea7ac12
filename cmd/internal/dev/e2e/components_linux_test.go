//go:build e2e

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

const componentPod = `
apiVersion: v1
kind: Pod
metadata: {name: component}
spec:
  containers: [{name: component, image: "registry.k8s.io/%s:v1.34.3", args: [%s]}]
`

const componentNode = `
apiVersion: v1
kind: Node
metadata: {name: only}
status: {allocatable: {cpu: 1, pods: 10}, addresses: [{type: InternalIP, address: 127.0.0.1}]}
`

// One pod fits the node, and the other fits none.
const podsToSchedule = `
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, namespace: default}
---
apiVersion: v1
kind: Pod
metadata: {name: fits, namespace: default}
spec: {tolerations: [{operator: Exists}], containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: pending, namespace: default}
spec: {nodeSelector: {pool: absent}, containers: [{name: app, image: app}]}
`

func TestKubeSchedulerRunsWithExactlyItsEntrysGrant(t *testing.T) {
	const lock = "--leader-elect-resource-namespace=demo"
	programTrial{
		manifests: fmt.Sprintf(componentPod, "kube-scheduler", lock),
		setup:     componentNode + podsToSchedule,
		start: func(t *testing.T, c *cluster.Cluster) *cluster.Process {
			t.Helper()
			ports, err := cluster.FreePorts(1)
			must(t, err)
			kubeconfig := programKubeconfig(t, c)
			return startProgram(t, c, "kube-scheduler", nil, lock, "--bind-address=127.0.0.1", fmt.Sprint("--secure-port=", ports[0]),
				"--kubeconfig="+kubeconfig, "--authentication-kubeconfig="+kubeconfig, "--authorization-kubeconfig="+kubeconfig)
		},
	}.run(t)
}

// kube-proxy gets a network of its own and an iptables that does nothing, and is told to leave the kernel's settings alone.
func TestKubeProxyRunsWithExactlyItsEntrysGrant(t *testing.T) {
	if !isolated(t, "-test.run=^"+t.Name()+"$") {
		return
	}
	programTrial{
		manifests: fmt.Sprintf(componentPod, "kube-proxy", ""),
		setup:     componentNode,
		start: func(t *testing.T, c *cluster.Cluster) *cluster.Process {
			t.Helper()
			stubs := t.TempDir()
			for _, name := range []string{"iptables", "iptables-save", "iptables-restore"} {
				must(t, os.WriteFile(filepath.Join(stubs, name), []byte("#!/bin/sh\necho iptables v1.8.9\n"), 0o700))
			}
			return startProgram(t, c, "kube-proxy", []string{"PATH=" + stubs}, "--kubeconfig="+programKubeconfig(t, c),
				"--hostname-override=only", "--proxy-mode=iptables", "--healthz-bind-address=127.0.0.1:10256", "--metrics-bind-address=127.0.0.1:10249",
				"--conntrack-max-per-core=0", "--conntrack-tcp-timeout-established=0", "--conntrack-tcp-timeout-close-wait=0",
				"--iptables-localhost-nodeports=false", "--oom-score-adj=0")
		},
	}.run(t)
}
