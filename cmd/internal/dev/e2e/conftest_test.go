//go:build e2e

package e2e_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scopecheck/cmd/internal/model/need"
)

const hookJob = `apiVersion: batch/v1
kind: Job
metadata: {name: restart}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: restart, image: "bitnami/kubectl:1.34.0", command: [sh, -c, kubectl rollout restart deployment/web]}]
`

func TestConftestInTheProject(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.dir = ""
	u.shell(snippet(t, "conftest.md", "--config-file")).expect(t, 1, theBug)
}

func TestConftestAfterPull(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDriver()
	u.shell(u.published("conftest.md", "conftest pull")).expect(t, 1, theBug, "in namespace default only")

	writeFiles(t, u.dir, map[string]string{".scopecheck.yaml": snippet(t, "conftest.md", "# .scopecheck.yaml"), "chart/templates/job.yaml": hookJob})
	u.shell(snippet(t, "conftest.md", "--data .scopecheck.yaml")).expect(t, 1, theBug, "not checked, since no needs are known: Job shop/restart")
	u.shell(snippet(t, "conftest.md", "scopecheck render")).expect(t, 1, "Job shop/restart cannot get and patch deployments.apps named web")

	writeFiles(t, u.dir, map[string]string{
		"policy/secrets.rego": snippet(t, "own-rules.md", "package main"),
		"chart/templates/admin.yaml": "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata: {name: admin}\n" +
			"roleRef: {kind: ClusterRole, name: edit}\nsubjects: [{kind: ServiceAccount, name: default, namespace: shop}]\n",
	})
	const own = "Job/shop/restart can read every Secret"
	u.shell(snippet(t, "conftest.md", "--data .scopecheck.yaml")).expect(t, 1, own)
	u.shell(snippet(t, "own-rules.md", "-p policy")).expect(t, 1, own)
}

func TestConftestNeverPassesWhatItCannotJudge(t *testing.T) {
	t.Parallel()
	healthy := readText(t, inProject("testdata/cases/node-monitor/healthy.yaml"))
	list := asJSON(t, asList(parseObjects(t, readText(t, inProject("testdata/cases/node-monitor/broken.yaml")))))
	for name, c := range map[string]struct{ input, settings, flag, want string }{
		"no --combine":     {healthy, "{}", "--combine=false", "pass --combine"},
		"no object":        {"replicas: 3", "{}", "--combine", "no Kubernetes object"},
		"no apiVersion":    {healthy + "\n---\nkind: Role\nmetadata: {name: a}", "{}", "--combine", "an object has no apiVersion"},
		"invalid settings": {healthy, "{version: 1, levels: {missing-permission: loud}}", "--combine", "the settings in --data are invalid"},
		"a misspelt need":  {strings.Replace(hookJob, "restart}", "restart, annotations: {"+need.Annotation+": '[{verb: [get]}]'}}", 1), "{}", "--combine", `unknown key "verb"`},
		"a List":           {list, "{}", "--combine", theBug},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			writeFiles(t, dir, map[string]string{"settings.yaml": c.settings})
			invocation{stdin: c.input}.run(t, "conftest", "test", c.flag, "--data", dir, "-").expect(t, 1, c.want)
		})
	}
}

func TestOPABundle(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	must(t, os.Symlink(freshBundle(t), filepath.Join(u.dir, "bundle")))
	writeFiles(t, u.dir, map[string]string{".scopecheck.yaml": snippet(t, "conftest.md", "# .scopecheck.yaml")})
	u.shell(snippet(t, "conftest.md", "opa eval")).expect(t, 1, theBug, "in namespace shop only")

	again := t.TempDir()
	invocation{}.succeed(t, "make", "bundle", "BUNDLE="+again)
	u.run(t, "diff", "--recursive", freshBundle(t), again).expect(t, 0)
}

func TestGatorSuites(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	must(t, os.CopyFS(filepath.Join(u.dir, "bundle"), os.DirFS(freshBundle(t))))
	must(t, os.CopyFS(filepath.Join(u.dir, "bundle", "gator"), os.DirFS(inProject("bundle/gator"))))
	u.shell(snippet(t, "gatekeeper.md", "gator verify")).expect(t, 0, "PASS", theBug)
}

func TestRenderAsAPostRenderer(t *testing.T) {
	t.Parallel()
	u := newUser(t).withDriver()
	writeFiles(t, u.dir, map[string]string{"chart/templates/job.yaml": hookJob})
	withoutCluster := strings.Replace(snippet(t, "gatekeeper.md", "--post-renderer"), "upgrade --install", "template", 1)
	u.shell(withoutCluster).expect(t, 0, need.Annotation, `"resourceNames":["web"]`, "kind: DaemonSet")
}
