//go:build e2e

package e2e_test

import (
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/requests"
)

const (
	podTemplate = `selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: app}]}}`
	readerRole  = `{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}`
	heldLease   = `{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: lock}}`
	budget      = `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1}}`
	definition  = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.$NS.example.com},
  spec: {group: $NS.example.com, scope: Namespaced, names: {kind: Thing, plural: things},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`
)

func piped(command, object string) string {
	return "kubectl " + command + " -f - <<END\n" + object + "\nEND"
}

// These commands make requests that their names do not suggest, or leave out some that they do.
var hiddenTrials = []commandTrial{
	{script: piped("replace", definition), setup: definition},
	{script: piped("replace", heldLease), setup: heldLease},
	{script: piped("replace", budget), setup: budget},
	{script: `kubectl scale deploy/web --replicas=0 --timeout=$PATIENCE`},
	{script: `kubectl set env deploy/web --from=secret/keys`, setup: `{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {a: b}}`},
	{script: `kubectl create job once --from cj/nightly`},
	{script: `kubectl create job once --from=cronjobs.v1.batch/nightly`},
	{script: `kubectl autoscale deploy web --max=2`},
	{script: `kubectl cluster-info -n $NS`},
	{script: `kubectl run once --image=app --port=80 --expose`},
	{script: `kubectl describe ns $NS`},
	{script: `kubectl describe svc web`},
	{script: `kubectl describe cronjob nightly`},
	{script: `kubectl describe node $NS`, setup: `{apiVersion: v1, kind: Node, metadata: {name: $NS}}`},
	{script: `kubectl describe sts db`, setup: `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 0, ` + podTemplate + `}}`},
	{script: `kubectl describe rs db`, setup: `{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: db}, spec: {replicas: 0, ` + podTemplate + `}}`},
	{script: `kubectl describe ds db`, setup: `{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: db}, spec: {` + podTemplate + `}}`},
	{
		script: `kubectl describe pvc data`,
		setup:  `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`,
	},
	{script: `kubectl get --raw /version --as=ann --as-group=staff --as-uid=1`},
	{script: `kubectl auth whoami --as=ann`},
	{script: `kubectl create role new --verb=get,list --resource=pods/log,deploy`},
	{script: `kubectl create clusterrole $NS-new --verb=get --resource=nodes --resource-name=a`},
	{script: `kubectl create rolebinding new --role=reader --user=ann`, setup: readerRole},
	{script: `kubectl label role reader a=b`, setup: readerRole},
	{script: piped("apply", readerRole), idle: "patch roles"},
	{script: piped("auth reconcile", strings.Replace(readerRole, "name: reader", "name: reader, namespace: $NS", 1)), idle: "update roles"},
	{script: printNew + `kubectl apply -f - && kubectl delete cm new --wait=false`},
	{script: `kubectl delete cm old --wait=false && ` + printOld + `kubectl apply -f -`},
	{script: `kubectl get cm old -o yaml | kubectl apply -f -`},
}

func TestKubectlMakesItsHiddenRequests(t *testing.T) {
	trials := newTrials(t, cluster.New(t, cluster.Options{}))
	for _, trial := range hiddenTrials {
		held, err := manifest.Parse([]byte(trial.setup), "setup.yaml")
		must(t, err)
		trial.setup = kubectlObjects + "---\n" + trial.setup
		trial.needs = func(namespace string) []requests.Need {
			input := requests.NewInput(&release.Release{Namespace: namespace, Objects: held})
			return derivedNeeds(trial.script, requests.Client{Input: input})(namespace)
		}
		trials.prove(t, trial)
	}
}
