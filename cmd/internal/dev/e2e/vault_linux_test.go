//go:build e2e

package e2e_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

const vaultConfig = `
storage "inmem_ha" {}
api_addr      = "http://127.0.0.1:8200"
disable_mlock = true
listener "tcp" {
  address     = "127.0.0.1:8200"
  tls_disable = true
}
service_registration "kubernetes" {}
`

const vaultManifests = `
apiVersion: v1
kind: Namespace
metadata: {name: demo}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, namespace: demo}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: config, namespace: demo}
data: {vault.hcl: %q}
---
apiVersion: v1
kind: Pod
metadata: {name: vault, namespace: demo}
spec:
  containers:
    - name: vault
      image: hashicorp/vault:2.0.1
      args: [server, -config=/vault/vault.hcl]
      volumeMounts: [{name: config, mountPath: /vault}]
  volumes: [{name: config, configMap: {name: config}}]
`

// Vault reads its credentials only where a pod has them, so it gets a /var/run of its own.
const asInPod = `mount -t tmpfs tmpfs /var/run && mkdir -p "${0%/*}" && cp "$1" "$0" && cp "$2" "$3" && shift 3 && exec "$@"`

func TestVaultRunsWithExactlyItsEntrysGrant(t *testing.T) {
	if !isolated(t, "-test.run=^"+t.Name()+"$") {
		return
	}
	manifests := fmt.Sprintf(vaultManifests, vaultConfig)
	programTrial{manifests: manifests, setup: manifests, start: startVault}.run(t)
}

func startVault(t *testing.T, c *cluster.Cluster) *cluster.Process {
	t.Helper()
	vault, err := cluster.Tool("vault")
	must(t, err)
	server, err := url.Parse(c.URL)
	must(t, err)
	token, err := c.TokenFor(t.Context(), programNamespace, programAccount)
	must(t, err)
	folder := t.TempDir()
	tokenFile, configFile := filepath.Join(folder, "token"), filepath.Join(folder, "vault.hcl")
	must(t, os.WriteFile(tokenFile, []byte(token), 0o600))
	must(t, os.WriteFile(configFile, []byte(vaultConfig), 0o600))
	process, err := c.Run("unshare", []string{
		"KUBERNETES_SERVICE_HOST=" + server.Hostname(), "KUBERNETES_SERVICE_PORT=" + server.Port(),
		"VAULT_K8S_NAMESPACE=" + programNamespace, "VAULT_K8S_POD_NAME=vault",
	}, "--mount", "sh", "-c", asInPod, inClusterToken, tokenFile, c.CAFile, inClusterCA, vault, "server", "-config="+configFile)
	must(t, err)
	return process
}
