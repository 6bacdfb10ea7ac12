//go:build e2e

package e2e_test

import (
	"context"
	"crypto/rand"
	"debug/buildinfo"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/dev/fixture"
)

const (
	constraintsPath = "/apis/constraints.gatekeeper.sh/v1beta1/scopecheck/"
	monitorsBug     = `DaemonSet agents/rel-monitor cannot list pods cluster-wide [missing-permission]. ` +
		`Fix: bind a ClusterRole with {apiGroups: [""], resources: [pods], verbs: [list]}`
)

// TestGatekeeper follows docs/gatekeeper.md with the stock controller. That listens on every
// interface for its metrics, which is why the test has a network of its own.
func TestGatekeeper(t *testing.T) {
	if !isolated(t, "-test.run=^TestGatekeeper$") {
		return
	}
	server := cluster.New(t, cluster.Options{})
	g := startGatekeeper(t, server, "--operation=audit", "--audit-interval=2", "--api-cache-dir="+t.TempDir())
	broken, healthy := inProject("testdata/cases/node-monitor/broken.yaml"), inProject("testdata/cases/node-monitor/healthy.yaml")
	g.kubectl("create", "namespace", "agents")
	g.kubectl("create", "namespace", fixture.Namespace)

	g.apply(broken)
	g.follow("kubectl apply")
	g.awaitAudit("scopecheck-failures", monitorsBug)

	g.apply(healthy)
	g.awaitAudit("scopecheck-failures")
	g.auditWiring()

	g.registerWebhook()
	g.follow("kubectl patch")
	g.kubectl("delete", "clusterrolebinding", "rel-monitor")
	g.awaitAdmission(broken, monitorsBug)
	// What is refused can still be removed.
	g.kubectl("delete", "daemonset", "rel-monitor", "--namespace=agents", "--cascade=foreground")
	g.awaitAdmission(healthy, "")
}

// auditWiring breaks each kind of link beside the server's own roles and bindings, of which none may be reported.
func (g gatekeeper) auditWiring() {
	g.Helper()
	g.awaitAudit("scopecheck-wiring")
	g.kubectl("create", "namespace", "shop")
	for _, command := range []string{
		"create serviceaccount web",
		"create deployment web --image=example/web:1 --replicas=0",
		"set serviceaccount deployment web web",
		"create deployment lost --image=example/web:1 --replicas=0",
		"set serviceaccount deployment lost gone",
		"create role nodes --verb=get --resource=nodes",
		"create rolebinding nodes --role=nodes --serviceaccount=shop:web",
		"create rolebinding no-role --role=gone --serviceaccount=shop:web",
		"create rolebinding stray --clusterrole=view --serviceaccount=default:web",
	} {
		g.kubectl(append(strings.Fields(command), "--namespace=shop")...)
	}
	g.awaitAudit("scopecheck-wiring",
		"Deployment shop/lost runs as ServiceAccount shop/gone",
		"Role shop/nodes grants nothing on nodes",
		"RoleBinding shop/no-role grants nothing: it refers to Role shop/gone",
		"RoleBinding shop/stray names ServiceAccount default/web, which nothing runs as")
}

type gatekeeper struct {
	testing.TB

	server  *cluster.Cluster
	process *cluster.Process
	webhook string
}

func startGatekeeper(tb testing.TB, server *cluster.Cluster, flags ...string) gatekeeper {
	tb.Helper()
	ports, err := cluster.FreePorts(1)
	must(tb, err)
	g := gatekeeper{TB: tb, server: server, webhook: fmt.Sprintf("https://127.0.0.1:%d/v1/admit", ports[0])}
	g.kubectl("apply", "--server-side", "--filename", filepath.Join(gatekeeperSource(tb), "charts", "gatekeeper", "crds"))
	g.kubectl("wait", "--for=condition=Established", "--timeout=2m", "--all", "customresourcedefinitions")
	g.kubectl("create", "namespace", "gatekeeper-system")
	g.process, err = server.Run("gatekeeper",
		[]string{"KUBECONFIG=" + server.Kubeconfig, "POD_NAME=no-pod", "POD_NAMESPACE=gatekeeper-system"},
		append(flags, "--operation=status", "--operation=generate", "--operation=webhook",
			"--host=127.0.0.1", fmt.Sprint("--port=", ports[0]), "--cert-dir="+filepath.Dir(server.CAFile),
			"--debug-use-fake-pod", "--disable-cert-rotation", "--enable-external-data=false", "--enable-k8s-native-validation=false",
			"--health-addr=0", "--metrics-addr=0", "--shutdown-delay=0")...)
	must(tb, err)
	return g
}

// gatekeeperSource is the module that the controller was built from, which holds its CRDs.
func gatekeeperSource(tb testing.TB) string {
	tb.Helper()
	program, err := cluster.Tool("gatekeeper")
	must(tb, err)
	built, err := buildinfo.ReadFile(program)
	must(tb, err)
	var module struct{ Dir string }
	listing := invocation{dir: tb.TempDir()}.succeed(tb, "go", "mod", "download", "-json", built.Main.Path+"@"+built.Main.Version)
	must(tb, json.Unmarshal([]byte(listing), &module))
	return module.Dir
}

func (g gatekeeper) kubectl(arguments ...string) {
	g.Helper()
	_, err := g.server.Kubectl(g.Context(), "", arguments...)
	must(g, err)
}

func (g gatekeeper) await(what string, check func(context.Context) error) {
	g.Helper()
	must(g, g.process.Await(g.Context(), what, check))
}

// follow runs the block of commands in the docs that holds a text.
func (g gatekeeper) follow(holding string) {
	g.Helper()
	// The fresh bundle lies in bin/, under the name that the commands use.
	administrator := invocation{dir: filepath.Dir(freshBundle(g)), env: []string{
		"KUBECONFIG=" + g.server.Kubeconfig, "KUBECACHEDIR=" + g.TempDir(), "PATH=" + inProject(".tools/bin") + ":" + os.Getenv("PATH"),
	}}
	administrator.succeed(g, "bash", "-e", "-c", snippet(g, "gatekeeper.md", holding))
}

// tryApply applies a case, whose objects lie in two namespaces.
func (g gatekeeper) tryApply(ctx context.Context, path string) error {
	stream, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, object := range parseObjects(g, string(stream)) {
		// Gatekeeper is only asked about an object that changes.
		object.Body["metadata"].(table)["annotations"] = table{"applied": rand.Text()}
		if _, err := g.server.Kubectl(ctx, asStream(g, object), "apply", "-n", object.Namespace(fixture.Namespace), "-f", "-"); err != nil {
			return err
		}
	}
	return nil
}

func (g gatekeeper) apply(path string) {
	g.Helper()
	must(g, g.tryApply(g.Context(), path))
}

// awaitAudit waits for an audit of a Constraint whose violations, in sorted order, start with exactly these texts.
func (g gatekeeper) awaitAudit(name string, want ...string) {
	g.Helper()
	g.await("the audit", func(ctx context.Context) error {
		type violation struct{ Message string }
		var constraint struct {
			Status struct {
				AuditTimestamp string
				Violations     []violation
			}
		}
		if err := g.server.Get(ctx, constraintsPath+name, &constraint); err != nil {
			return err
		}
		slices.SortFunc(constraint.Status.Violations, func(a, b violation) int { return strings.Compare(a.Message, b.Message) })
		startsWith := func(got violation, start string) bool { return strings.HasPrefix(got.Message, start) }
		if constraint.Status.AuditTimestamp == "" || !slices.EqualFunc(constraint.Status.Violations, want, startsWith) {
			return fmt.Errorf("got %+v, want %q", constraint.Status, want)
		}
		return nil
	})
}

// awaitAdmission waits until a case is refused with a message, or admitted if that is empty.
func (g gatekeeper) awaitAdmission(path, refusal string) {
	g.Helper()
	g.await("the verdict at admission", func(ctx context.Context) error {
		err := g.tryApply(ctx, path)
		switch {
		case refusal == "":
			return err
		case err == nil || !strings.Contains(err.Error(), "denied the request: [scopecheck-failures] "+refusal):
			return errors.Join(errors.New("it was not refused for its bug"), err)
		default:
			return nil
		}
	})
}

func (g gatekeeper) registerWebhook() {
	g.Helper()
	authority, err := os.ReadFile(g.server.CAFile)
	must(g, err)
	must(g, g.server.Do(g.Context(), http.MethodPost, "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations", table{
		"metadata": table{"name": "gatekeeper"},
		"webhooks": []table{{
			"name": "validation.gatekeeper.sh", "admissionReviewVersions": []string{"v1"}, "sideEffects": "None", "timeoutSeconds": 30,
			"clientConfig": table{"url": g.webhook, "caBundle": authority},
			"rules": []table{{
				"apiGroups": []string{"apps"}, "apiVersions": []string{"*"}, "resources": []string{"*"},
				"operations": []string{"CREATE", "UPDATE", "DELETE"},
			}},
		}},
	}, nil))
}
