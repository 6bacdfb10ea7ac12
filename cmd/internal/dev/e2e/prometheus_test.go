//go:build e2e

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

// What a pod finds in place. The real run is given the test cluster's equivalents.
const (
	inClusterServer = "kubernetes.default.svc:443"
	inClusterToken  = "/var/run/secrets/kubernetes.io/serviceaccount/token" //nolint:gosec // a path, not a credential
	inClusterCA     = "/var/run/secrets/kubernetes.io/serviceaccount/ca.crt"
	podCredentials  = `bearer_token_file: ` + inClusterToken + `, tls_config: {ca_file: ` + inClusterCA + `}`
)

const prometheusManifests = `
apiVersion: v1
kind: ConfigMap
metadata: {name: config}
data: {prometheus.yml: %q}
---
apiVersion: v1
kind: Pod
metadata: {name: prometheus}
spec:
  containers:
    - name: prometheus
      image: quay.io/prometheus/prometheus:v2.34.0
      volumeMounts: [{name: config, mountPath: /etc/prometheus}]
  volumes: [{name: config, configMap: {name: config}}]
`

func TestPrometheusRunsWithExactlyItsEntrysGrant(t *testing.T) {
	// The role endpointslice is absent: this build asks for it at v1beta1, which the API server no longer serves.
	for _, trial := range []programTrial{
		prometheusTrial("endpoints", discoveryJob("role: endpoints")),
		prometheusTrial("roles in namespaces",
			discoveryJob("role: node"),
			discoveryJob("role: pod, namespaces: {names: [demo, kube-public]}"),
			discoveryJob("role: service, namespaces: {names: [demo]}"),
			discoveryJob("role: ingress, namespaces: {names: [kube-public]}")),
		// Each proxied request is authorized first, and then finds nothing to go to.
		prometheusTrial("through the API server",
			apiServerJob("/metrics"),
			apiServerJob("/api/v1/nodes/absent/proxy/metrics"),
			apiServerJob("/api/v1/namespaces/demo/services/absent/proxy/metrics")),
	} {
		t.Run(trial.name, trial.run)
	}
}

// discoveryJob drops every target that it finds, so that nothing is scraped.
func discoveryJob(settings string) string {
	return fmt.Sprintf(`{job_name: %q, relabel_configs: [{action: drop, source_labels: [__address__]}],
		kubernetes_sd_configs: [{%s, api_server: "https://%s", %s}]}`, settings, settings, inClusterServer, podCredentials)
}

func apiServerJob(path string) string {
	return fmt.Sprintf(`{job_name: %q, metrics_path: %q, scheme: https, static_configs: [{targets: [%q]}], %s}`,
		path, path, inClusterServer, podCredentials)
}

func prometheusTrial(name string, jobs ...string) programTrial {
	config := "global: {scrape_interval: 2s}\nscrape_configs: [" + strings.Join(jobs, ", ") + "]"
	return programTrial{
		name:      name,
		manifests: fmt.Sprintf(prometheusManifests, config),
		start: func(t *testing.T, c *cluster.Cluster) *cluster.Process {
			t.Helper()
			return startPrometheus(t, c, config)
		},
	}
}

func startPrometheus(t *testing.T, c *cluster.Cluster, config string) *cluster.Process {
	t.Helper()
	token, err := c.TokenFor(t.Context(), programNamespace, programAccount)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	tokenFile, configFile := filepath.Join(folder, "token"), filepath.Join(folder, "prometheus.yml")
	local := strings.NewReplacer(inClusterServer, strings.TrimPrefix(c.URL, "https://"), inClusterToken, tokenFile, inClusterCA, c.CAFile)
	for path, text := range map[string]string{tokenFile: token, configFile: local.Replace(config)} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	process, err := c.Run("prometheus", nil,
		"--config.file="+configFile, "--storage.tsdb.path="+filepath.Join(folder, "data"), "--web.listen-address=127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Stop) // before its folder is removed
	return process
}
