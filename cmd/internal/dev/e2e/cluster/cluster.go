// Package cluster starts a real Kubernetes control plane on loopback, for tests and generators.
// It has no nodes, so pods are admitted but never run.
package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Options chooses what runs beside etcd and the API server.
type Options struct {
	// NoControllers leaves out the controller manager, which aggregates roles and makes default accounts and pods.
	NoControllers bool
	Scheduler     bool
	// Audit records the requests of ServiceAccounts, for Requests and Refusals.
	Audit bool
	// APIServerFlags are added to the API server's own.
	APIServerFlags []string
}

// Cluster is a running control plane.
type Cluster struct {
	// URL is the API server's address, CAFile its certificate and Kubeconfig an administrator's credentials.
	URL        string
	CAFile     string
	Kubeconfig string

	dir       string
	token     string
	client    *http.Client
	processes []*Process
}

// New starts a cluster that lives as long as the test.
func New(tb testing.TB, options Options) *Cluster {
	tb.Helper()
	c, err := Start(tb.Context(), tb.TempDir(), options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(c.Stop)
	return c
}

// Start starts a cluster that keeps its files in dir, and returns when it is ready. Call Stop afterwards.
func Start(ctx context.Context, dir string, options Options) (*Cluster, error) {
	c := &Cluster{dir: dir, token: rand.Text()}
	if err := c.start(ctx, options); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

// Stop ends every process of the cluster.
func (c *Cluster) Stop() {
	for _, process := range slices.Backward(c.processes) {
		process.Stop()
	}
}

// Run starts a further program, such as a controller under test, that stops with the cluster.
func (c *Cluster) Run(program string, env []string, args ...string) (*Process, error) {
	process, err := startProcess(program, c.dir, env, args)
	if err == nil {
		c.processes = append(c.processes, process)
	}
	return process, err
}

func (c *Cluster) start(ctx context.Context, options Options) error {
	etcdURL, err := c.startEtcd()
	if err != nil {
		return err
	}
	if err := c.startAPIServer(ctx, etcdURL, options); err != nil {
		return err
	}
	component := []string{"--kubeconfig=" + c.Kubeconfig, "--secure-port=0", "--leader-elect=false", "--kube-api-qps=500", "--kube-api-burst=500"}
	if options.Scheduler {
		if _, err := c.Run("kube-scheduler", nil, component...); err != nil {
			return err
		}
	}
	if options.NoControllers {
		return nil
	}
	manager, err := c.Run("kube-controller-manager", nil, append(component,
		"--service-account-private-key-file="+c.path("accounts.key"), "--root-ca-file="+c.CAFile,
		"--flex-volume-plugin-dir="+c.path("volume-plugins"), "--controllers=*,-nodelifecycle,-podgc")...)
	if err != nil {
		return err
	}
	return manager.Await(ctx, "the default account and the aggregated roles", c.controllersRan)
}

func (c *Cluster) startEtcd() (string, error) {
	ports, err := FreePorts(2)
	if err != nil {
		return "", err
	}
	client, peer := fmt.Sprintf("http://127.0.0.1:%d", ports[0]), fmt.Sprintf("http://127.0.0.1:%d", ports[1])
	_, err = c.Run("etcd", nil, "--data-dir="+c.path("etcd"), "--unsafe-no-fsync",
		"--listen-client-urls="+client, "--advertise-client-urls="+client,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	return client, err
}

func (c *Cluster) startAPIServer(ctx context.Context, etcdURL string, options Options) error {
	ports, err := FreePorts(1)
	if err != nil {
		return err
	}
	c.URL = fmt.Sprintf("https://127.0.0.1:%d", ports[0])
	if err := c.writeCredentials(); err != nil {
		return err
	}
	flags := []string{
		"--etcd-servers=" + etcdURL, fmt.Sprintf("--secure-port=%d", ports[0]),
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--service-cluster-ip-range=127.1.0.0/16", "--authorization-mode=RBAC", "--allow-privileged",
		"--token-auth-file=" + c.path("tokens.csv"), "--tls-cert-file=" + c.CAFile, "--tls-private-key-file=" + c.KeyFile(),
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file=" + c.path("accounts.key"), "--service-account-signing-key-file=" + c.path("accounts.key"),
	}
	if options.Audit {
		if err := os.WriteFile(c.path("audit.yaml"), []byte(auditPolicy), 0o600); err != nil {
			return err
		}
		flags = append(flags, "--audit-policy-file="+c.path("audit.yaml"), "--audit-log-path="+c.AuditLog())
	}
	server, err := c.Run("kube-apiserver", nil, append(flags, options.APIServerFlags...)...)
	if err != nil {
		return err
	}
	return server.Await(ctx, "the API server", func(ctx context.Context) error {
		return errors.Join(c.Get(ctx, "/readyz", nil), c.Get(ctx, "/api/v1/namespaces/default", nil))
	})
}

func (c *Cluster) controllersRan(ctx context.Context) error {
	var admin struct {
		Rules []struct{ Resources []string }
	}
	if err := c.Get(ctx, "/apis/rbac.authorization.k8s.io/v1/clusterroles/admin", &admin); err != nil {
		return err
	}
	// Reading logs reaches admin last, by way of view and edit.
	for _, rule := range admin.Rules {
		if slices.Contains(rule.Resources, "pods/log") {
			return c.Get(ctx, "/api/v1/namespaces/default/serviceaccounts/default", nil)
		}
	}
	return errors.New("the ClusterRole admin is not aggregated yet")
}

func (c *Cluster) path(name string) string { return filepath.Join(c.dir, name) }
