//go:build e2e

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

const corednsManifests = `
apiVersion: v1
kind: ConfigMap
metadata: {name: config}
data: {Corefile: %q}
---
apiVersion: v1
kind: Pod
metadata: {name: coredns}
spec:
  containers:
    - name: coredns
      image: coredns/coredns:1.8.4
      args: [-conf, /etc/coredns/Corefile]
      volumeMounts: [{name: config, mountPath: /etc/coredns}]
  volumes: [{name: config, configMap: {name: config}}]
`

const corefile = ".:0 {\n bind 127.0.0.1\n kubernetes cluster.local {\n  %s\n }\n}\n"

func TestCoreDNSRunsWithExactlyItsEntrysGrant(t *testing.T) {
	for _, options := range []string{"pods verified", "noendpoints"} {
		t.Run(options, programTrial{
			manifests: fmt.Sprintf(corednsManifests, fmt.Sprintf(corefile, options)),
			start: func(t *testing.T, c *cluster.Cluster) *cluster.Process {
				t.Helper()
				path := filepath.Join(t.TempDir(), "Corefile")
				must(t, os.WriteFile(path, fmt.Appendf(nil, corefile, options+"\n  kubeconfig "+programKubeconfig(t, c)), 0o600))
				return startProgram(t, c, "coredns", nil, "-conf", path)
			},
		}.run)
	}
}
