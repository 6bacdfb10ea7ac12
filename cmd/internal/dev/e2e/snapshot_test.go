//go:build e2e

package e2e_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

const password = "correct-horse-7"

// liveShop has two workloads whose script lists pods. Only the account of reader may.
var liveShop = fmt.Sprintf(`
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop, annotations: {note: %[1]s}}, stringData: {password: %[1]s}}
---
apiVersion: v1
kind: Secret
metadata: {name: prod, namespace: shop, labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {region: north}}
stringData: {name: prod, server: "https://prod.example.com", config: '{"bearerToken": "%[1]s"}'}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: scripts, namespace: shop}, data: {run.sh: kubectl get pods}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: unused, namespace: shop}, data: {notes: nobody-mounts-this}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: pods, namespace: shop}, rules: [{apiGroups: [""], resources: [pods], verbs: [list]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: pods, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: pods}
subjects: [{kind: ServiceAccount, name: reader}]
`, password) + liveWorkload("reader") + liveWorkload("refused")

func liveWorkload(name string) string {
	return fmt.Sprintf(`---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: %[1]s, namespace: shop}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s, namespace: shop}
spec:
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec:
      serviceAccountName: %[1]s
      volumes: [{name: scripts, configMap: {name: scripts}}]
      containers:
        - name: main
          image: registry.example.com/kubectl:1.34
          command: [sh, /scripts/run.sh]
          volumeMounts: [{name: scripts, mountPath: /scripts}]
          env:
            - {name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}
            - {name: DATABASE, value: "postgres://shop:%[2]s@db/shop"}
`, name, password)
}

func TestSnapshot(t *testing.T) {
	c := cluster.New(t, cluster.Options{Audit: true})
	pages := ""
	for i := range 60 {
		pages += fmt.Sprintf("---\n{apiVersion: v1, kind: Secret, metadata: {name: page-%02d, namespace: shop}}\n", i)
	}
	must(t, c.Apply(t.Context(), liveShop+pages))
	folder := t.TempDir()
	here := invocation{dir: folder, env: []string{"HOME=" + folder, "KUBECONFIG=" + c.Kubeconfig}}
	save := func(taken outcome) string {
		must(t, os.WriteFile(filepath.Join(folder, "live.yaml"), []byte(taken.stdout), 0o600))
		return taken.stdout
	}
	lacks := func(t *testing.T, output string, texts ...string) {
		t.Helper()
		for _, text := range texts {
			if strings.Contains(output, text) {
				t.Errorf("the output holds %q:\n%.3000s", text, output)
			}
		}
	}
	writeFiles(t, folder, map[string]string{"new.yaml": strings.ReplaceAll(liveWorkload("newcomer"), "name: db,", "name: cache,")})

	t.Run("as an administrator", func(t *testing.T) {
		taken := here.run(t, driver(t), "snapshot")
		taken.expect(t, 0, "page-59", "region: north", base64.StdEncoding.EncodeToString([]byte("https://prod.example.com")))
		lacks(t, save(taken), password, base64.StdEncoding.EncodeToString([]byte(password)), "bearerToken", "nobody-mounts-this", "kind: Pod\n")

		audit := here.run(t, driver(t), "check", "live.yaml")
		audit.expect(t, 1, "Deployment shop/refused cannot list pods in namespace shop", "1 failure, 0 warnings")
		lacks(t, audit.stdout, "shop/reader cannot")
		here.run(t, driver(t), "check", "new.yaml", "--cluster", "live.yaml").
			expect(t, 1, "shop/newcomer cannot list pods", "needs Secret shop/cache, which nothing provides", "2 failures")
	})

	t.Run("as a viewer", func(t *testing.T) {
		for _, command := range []string{"create serviceaccount viewer", "create clusterrolebinding viewer --clusterrole=view --serviceaccount=default:viewer"} {
			_, err := c.Kubectl(t.Context(), "", strings.Fields(command)...)
			must(t, err)
		}
		kubeconfig, err := c.KubeconfigFor(t.Context(), "default", "viewer")
		must(t, err)
		taken := here.run(t, driver(t), "snapshot", "--kubeconfig", kubeconfig)
		taken.expect(t, 0, "they count as unknown: Node, ", "RoleBinding, Secret\n")
		save(taken)
		here.run(t, driver(t), "check", "live.yaml").
			expect(t, 0, "could not list these kinds", "shop/refused: not checked whether it can list pods", "0 failures, 0 warnings")
		here.run(t, driver(t), "check", "new.yaml", "--cluster", "live.yaml").expect(t, 0, "could not list these kinds", "0 failures")

		requests, err := c.Requests("default", "viewer")
		must(t, err)
		if len(requests) < 20 {
			t.Errorf("the server saw only %v", requests)
		}
		for _, request := range requests {
			if isPagedList := request.Verb == "list" && strings.Contains(request.URI, "limit="); !isPagedList && !strings.HasPrefix(request.URI, "/apis?") {
				t.Errorf("it asked for %+v", request)
			}
		}
	})

	t.Run("without rights or a cluster", func(t *testing.T) {
		kubeconfig, err := c.KubeconfigFor(t.Context(), "shop", "refused")
		must(t, err)
		here.run(t, driver(t), "snapshot", "--kubeconfig", kubeconfig).expect(t, 3, "nothing could be listed")
		here.run(t, driver(t), "snapshot", "--context", "absent").expect(t, 3, "absent")
	})
}
