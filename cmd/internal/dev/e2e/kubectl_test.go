//go:build e2e

package e2e_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

// kubectlObjects are in each trial's namespace, whose name stands for $NS.
const kubectlObjects = `
{apiVersion: v1, kind: ConfigMap, metadata: {name: old, labels: {app: web}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: lingers, finalizers: [example.com/hold]}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec: {serviceAccountName: runner, containers: [{name: app, image: app}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 0
  selector: {matchLabels: {app: web, made: "no"}}
  template: {metadata: {labels: {app: web, made: "no"}}, spec: {containers: [{name: app, image: app}]}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {clusterIP: None, selector: {app: web}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec: {schedule: "@daily", suspend: true, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}}}
`

const (
	printOld = `kubectl create configmap old --from-literal=a=b --dry-run=client -o yaml | `
	printNew = `kubectl create configmap new --from-literal=a=b --dry-run=client -o yaml | `
	noNode   = "does not have a host assigned"
)

var kubectlTrials = []commandTrial{
	{script: `kubectl get cm old`},
	{script: `kubectl get cm,deploy`},
	{script: `kubectl get cm -A`},
	{script: `kubectl get cm old -w --request-timeout=5s`},
	{script: `kubectl get cm -w --request-timeout=5s`},
	{script: `kubectl get deploy web --subresource=status`},
	{script: `kubectl get --raw /metrics`},
	{script: `kubectl get --raw /api/v1/namespaces/$NS/configmaps/old`},
	{script: `kubectl get --raw /version --as=system:serviceaccount:$NS:runner`},
	{script: `kubectl describe pod web`},
	{script: `kubectl describe deploy -l app=web`},
	{script: `kubectl events`},
	{script: printNew + `kubectl apply -f -`, idle: "patch configmaps"},
	{script: printOld + `kubectl apply -f -`, idle: "create configmaps"},
	{script: printNew + `kubectl apply --server-side -f -`},
	{script: printOld + `kubectl apply --server-side -f -`, idle: "create configmaps"},
	{script: printNew + `kubectl create -f -`},
	{script: printOld + `kubectl replace -f -`},
	{script: printOld + `kubectl replace --force --timeout=$PATIENCE -f -`},
	{script: printNew + `cat`},
	{script: `kubectl create secret generic new --from-literal a=b`},
	{script: `kubectl create job once --from=cronjob/nightly`},
	{script: `kubectl create token runner`},
	{script: `kubectl expose deploy web --name=new --port=80 --cluster-ip=None`},
	{script: `kubectl delete cm old`},
	{script: `kubectl delete cm old --wait=false`},
	{script: `kubectl delete cm -l app=web`},
	{script: `kubectl delete cronjobs --all`},
	{script: `kubectl label cm old a=b`},
	{script: `kubectl label cm -l app=web a=b`},
	{script: `kubectl label ns $NS a=b`},
	{script: `kubectl annotate cm/old a=b`},
	{script: `kubectl patch cm old -p '{"data": {"a": "b"}}'`},
	{script: `kubectl set image deploy/web app=other`},
	{script: `kubectl set env deploy/web A=b`},
	{script: `kubectl rollout restart deploy/web`},
	{script: `kubectl rollout history deploy/web`},
	{script: `kubectl rollout status deploy/web --timeout=$PATIENCE`},
	{script: `kubectl wait --for=condition=Available deploy/web --timeout=$PATIENCE`},
	{script: `kubectl wait --for=condition=Available deploy -l app=web --timeout=$PATIENCE`},
	{script: `kubectl wait --for=create cm/old --timeout=$PATIENCE`},
	{script: `kubectl wait --for=delete cm/absent --timeout=$PATIENCE`, idle: "list configmaps"},
	{script: `kubectl scale deploy web --replicas=0`},
	{script: `kubectl scale deploy web --current-replicas=0 --replicas=0`},
	{script: `kubectl logs web`},
	{script: `kubectl logs -l app=web`},
	{script: `kubectl logs svc/web --pod-running-timeout=$PATIENCE`},
	{script: `kubectl exec web -- true`, endsWith: noNode},
	{script: `kubectl cp web:/file /dev/null`, endsWith: noNode},
	{script: `kubectl cordon $NS && kubectl get node $NS | grep SchedulingDisabled`, setup: `{apiVersion: v1, kind: Node, metadata: {name: $NS}}`},
	{script: `kubectl taint node $NS a:NoSchedule`, setup: `{apiVersion: v1, kind: Node, metadata: {name: $NS}}`},
}

func derivedNeeds(text string, client requests.Client) func(namespace string) []requests.Need {
	return func(namespace string) []requests.Need {
		client := client
		client.Namespace = namespace
		environment := script.Environment{Variables: map[string]string{"NS": namespace}, Output: client.Output}
		return client.Of(script.Run(script.Source{Text: text}, environment)).Needs
	}
}

func TestKubectlNeedsWhatIsDerived(t *testing.T) {
	trials := newTrials(t, cluster.New(t, cluster.Options{}))
	for _, trial := range kubectlTrials {
		trial.setup = kubectlObjects + "---\n" + trial.setup
		trial.needs = derivedNeeds(trial.script, requests.Client{})
		trials.prove(t, trial)
	}

	t.Run("delete hangs only where it may get but not list", func(t *testing.T) {
		t.Parallel()
		trial := commandTrial{script: `kubectl delete cm lingers --timeout=$PATIENCE`, setup: kubectlObjects}
		trial.needs = derivedNeeds(trial.script, requests.Client{})
		if output, err := trials.attempt(t, trial, longPatience, func(p permission) bool { return p.verb == "delete" }); err != nil {
			t.Errorf("without get, it should return at once: %s", output)
		}
		output, err := trials.attempt(t, trial, shortPatience, func(p permission) bool { return p.verb != "list" })
		if err == nil || !strings.Contains(output, "cannot list") {
			t.Errorf("with get, it should be refused its list until it times out: %s", output)
		}
	})
}

// helmObjects is a release at the version $VERSION.
const helmObjects = `
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, labels: {version: $VERSION}}}
---
{apiVersion: v1, kind: Service, metadata: {name: hook, annotations: {helm.sh/hook: "post-install,pre-upgrade"}}, spec: {clusterIP: None}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {version: $VERSION}}
spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader, labels: {version: $VERSION}}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reader, labels: {version: $VERSION}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
`

const (
	bindsBuiltInRole = `---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: viewer}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
`
	definesWidgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`
)

func writeReleaseChart(t *testing.T, template string) (folder string, objects []manifest.Object) {
	t.Helper()
	folder = t.TempDir()
	for name, text := range map[string]string{
		"Chart.yaml":         "{apiVersion: v2, name: app, version: 1.0.0}",
		"crds/widgets.yaml":  definesWidgets,
		"templates/all.yaml": strings.ReplaceAll(template, "$VERSION", "v{{ .Release.Revision }} "),
	} {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range [][2]string{{"crds/widgets.yaml", definesWidgets}, {"templates/all.yaml", template}} {
		parsed, err := manifest.Parse([]byte(file[1]), file[0])
		if err != nil {
			t.Fatal(err)
		}
		objects = append(objects, parsed...)
	}
	return folder, objects
}

func TestHelmNeedsWhatIsDerived(t *testing.T) {
	trials := newTrials(t, cluster.New(t, cluster.Options{}))
	chart, objects := writeReleaseChart(t, helmObjects)
	for _, trial := range []commandTrial{
		{script: `helm list`},
		{script: `helm upgrade rel $CHART --wait --timeout=$PATIENCE`},
		{script: `helm uninstall rel`},
	} {
		trial.chart, trial.before = chart, `helm install rel $CHART -n $NS --skip-crds`
		trial.needs = func(namespace string) []requests.Need {
			own := func() requests.Release { return requests.Release{Name: "rel", Namespace: namespace, Objects: objects} }
			return derivedNeeds(trial.script, requests.Client{Release: own, HelmMajor: 3})(namespace)
		}
		trials.prove(t, trial)
	}

	installable, all := writeReleaseChart(t, helmObjects+bindsBuiltInRole)
	trials.prove(t, commandTrial{
		script: `helm upgrade --install rel $CHART --wait --timeout=$PATIENCE && helm status rel | grep deployed`, chart: installable,
		before: `kubectl delete crd widgets.example.com --ignore-not-found`,
		needs: func(namespace string) []requests.Need {
			return requests.Installer(&release.Release{Name: "rel", Namespace: namespace, Objects: all, HelmMajor: 3})
		},
	})
}
