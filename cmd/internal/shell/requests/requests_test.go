package requests_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

const input = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: octopi.example.com}
spec: {group: example.com, scope: Cluster, names: {kind: Octopus, plural: octopi, shortNames: [oct]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: present}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: r}
rules: [{apiGroups: [mail.example.com], resources: [mailboxes], verbs: [get]}]
`

func parse(t *testing.T, text string) *release.Release {
	t.Helper()
	objects, err := manifest.Parse([]byte(text), "test.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return &release.Release{Name: "rel", Namespace: "demo", Objects: objects}
}

// show writes "VERBS RESOURCE[NAMES]@PLACE", with ~ before an optional need. It leaves out harmless ones.
func show(needs []requests.Need) []string {
	var shown []string
	for _, n := range needs {
		if n.WhenAllowed == n.Verbs[0] {
			continue
		}
		line := strings.Join(n.Verbs, ",") + " " + strings.Join(append(n.Resources, n.NonResourceURLs...), ",")
		if groups := strings.Join(n.APIGroups, ","); groups != "" {
			line += "." + strings.TrimSuffix(groups, ".k8s.io")
		}
		if n.AnyName {
			line += "[?]"
		} else if n.ResourceNames != nil {
			line += fmt.Sprint(n.ResourceNames)
		}
		if place := cmp.Or(string(n.Scope), strings.Join(n.Namespaces, ",")); place != "" {
			line += "@" + place
		}
		if n.Optional {
			line = "~" + line
		}
		if n.WhenAllowed != "" {
			line += " when " + n.WhenAllowed
		}
		if n.UnlessAllowed != nil {
			line += " unless " + n.UnlessAllowed.Verbs[0]
		}
		shown = append(shown, line)
	}
	return shown
}

func expect(t *testing.T, client requests.Client, cases [][2]string) {
	t.Helper()
	environment := script.Environment{Output: client.Output, Variables: map[string]string{"OWN": requests.OwnToken}, Files: map[string]script.File{
		"/m/a.yaml":     {Text: "{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: far}}"},
		"/m/sub/b.yaml": {Text: "{apiVersion: example.com/v1, kind: Octopus, metadata: {name: b}}"},
		"/m/README":     {Text: "no manifest"},
	}}
	for _, test := range cases {
		result := client.Of(script.Run(script.Source{Text: test[0]}, environment))
		shown := show(result.Needs)
		for _, unresolved := range result.Unresolved {
			_, cause, _ := strings.Cut(unresolved.Text, ", ")
			shown = append(shown, "? "+cause)
		}
		if got := strings.Join(shown, "; "); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func inPod(t *testing.T) requests.Client {
	t.Helper()
	return requests.Client{Namespace: "demo", Input: requests.NewInput(parse(t, input))}
}

func TestTargets(t *testing.T) {
	expect(t, inPod(t), [][2]string{
		{`kubectl -n x get po a b -ojson`, `get pods[a b]@x`},
		{`oc get deploy/a svc/b --namespace=x`, `get deployments.apps[a]@x; get services[b]@x`},
		{`kubectl get cm,no -Al a=b`, `list configmaps@cluster; list nodes@cluster`},
		{`kubectl get pod "$P" -n "$N"`, `get pods[?]@any`},
		{`kubectl get ns a; kubectl get ns $N`, `get namespaces[a]@cluster; get namespaces[?]@any`},
		{`kubectl get oct; kubectl get Octopus.v1.example.com a`, `list octopi.example.com@cluster; get octopi.example.com[a]@cluster`},
		{`kubectl get mailbox; kubectl get policy.other.io`, `list mailboxes.mail.example.com; list policies.other.io`},
		{`kubectl get widgets`, "? and no CRD in the input says which kind `widgets` is"},
		{`kubectl get $KIND`, `? and the kind that it acts on is only known at run time`},
		{`kubectl get pods $EXTRA_ARGS`, `? and some of its arguments are only known at run time`},
		{`kubectl get --raw /metrics; kubectl get --raw /api/v1/nodes/$N/proxy/stats`, `get /metrics; get nodes/proxy[?]@cluster`},
		{`kubectl get pod a --subresource status`, `get pods/status[a]`},
		{`kubectl config set-context --current --namespace=x; kubectl get pods`, `list pods@x`},
		{`POD_NAMESPACE=x kubectl get pods`, `list pods@x`},
		{`kubectl get pods || true`, `~list pods`},
		{`retry kubectl get pods`, `? which cannot be followed`},
		{`kubectl neat`, `? and the requests of that command are not known`},
		{`kubectl version; kubectl auth can-i get pods; echo kubectl get pods; helm repo update`, ``},
	})
}

func TestManifests(t *testing.T) {
	expect(t, inPod(t), [][2]string{
		{`kubectl apply -f /m`, `get secrets[a]@far; patch secrets[a]@far; create secrets@far`},
		{`kubectl create -Rf /m`, `create secrets@far; create octopi.example.com@cluster`},
		{"kubectl apply --server-side -f - <<E\napiVersion: v1\nkind: Pod\nmetadata:\n  name: a-$X\nE", `patch pods[?]; create pods[?]`},
		{`kubectl create secret generic a --dry-run=client -o yaml | kubectl apply -f -`, `get secrets[a]; patch secrets[a]; create secrets`},
		{`kubectl create cm present --dry-run -o json | kubectl apply -f -`, `get configmaps[present]; patch configmaps[present]`},
		{`kubectl get cm a -o yaml | kubectl replace -f -`, `get configmaps[a]; update configmaps[a]`},
		{`kubectl get jobs -o name | grep old | xargs kubectl delete --wait=false`, `list jobs.batch; delete jobs.batch[?]`},
		{`kubectl apply -f /image/crds`, `? and its manifest is not mounted from the input`},
		{`curl -s $URL | kubectl apply -f -`, `? and its manifest is only known at run time`},
	})
}

func TestKubectlCommands(t *testing.T) {
	expect(t, inPod(t), [][2]string{
		{`kubectl get pods -w`, `list pods; watch pods`},
		{`kubectl delete pod a`, `delete pods[a]; ~list pods[a] when get`},
		{`kubectl delete pods --all -A --wait=false`, `list pods@cluster; delete pods[?]@any`},
		{`kubectl label ns a b x=y z- --overwrite`, `get namespaces[a b]@cluster; patch namespaces[a b]@cluster`},
		{`kubectl annotate clusterrole system:a $NOTE`, `get clusterroles.rbac.authorization[system:a]@cluster; patch clusterroles.rbac.authorization[system:a]@cluster; ` +
			`? and it must hold what that ClusterRole grants, which is not in the input`},
		{`kubectl taint node a key:NoSchedule`, `get nodes[a]@cluster; patch nodes[a]@cluster`},
		{`kubectl patch svc a -p '{"a": 1}' --type merge`, `get services[a]; patch services[a]`},
		{`kubectl set image deploy/a app=b:1`, `get deployments.apps[a]; patch deployments.apps[a]`},
		{`kubectl rollout restart ds`, `list daemonsets.apps; patch daemonsets.apps[?]`},
		{`kubectl rollout status sts a`, `get statefulsets.apps[a]; list statefulsets.apps[a]; ~watch statefulsets.apps[a]`},
		{`kubectl wait --for condition=Ready pod -l a=b`, `list pods; list pods[?]; ~watch pods[?]`},
		{`kubectl wait --for=create pod/a`, `get pods[a]`},
		{`kubectl scale --replicas 0 deploy a`, `get deployments.apps[a]; patch deployments/scale.apps[a]`},
		{`kubectl logs -f job/a`, `get jobs.batch[a]; list pods; get pods/log[?]`},
		{`kubectl exec -it a -c b -- ls -n x`, `get pods[a]; create pods/exec[a]`},
		{`kubectl cp x/a:/f /tmp`, `get pods[a]@x; create pods/exec[a]@x`},
		{`kubectl create job a --from=cronjob/b`, `get cronjobs.batch[b]; create jobs.batch`},
		{`kubectl create token a`, `create serviceaccounts/token[a]`},
		{`kubectl get pods --as system:serviceaccount:x:a`, `impersonate serviceaccounts[a]@x`},
	})
	expect(t, requests.Client{KubectlMinor: 24}, [][2]string{
		{`kubectl delete pod a`, `delete pods[a]`},
		{`kubectl wait --for=condition=Ready pod/a`, `get pods[a]; list pods[a]; watch pods[a]`},
	})
}

func TestCurl(t *testing.T) {
	const own = `curl -sSk -H "Authorization: Bearer $OWN" `
	expect(t, inPod(t), [][2]string{
		{own + `https://kubernetes.default.svc/api/v1/nodes`, `list nodes@cluster`},
		{own + `"https://kubernetes.default.svc:$PORT/api/v1/namespaces/x/pods?watch=true"`, `watch pods@x`},
		{own + `-d @a.json https://kubernetes/api/v1/namespaces/x/secrets`, `create secrets@x`},
		{own + `-sXPATCH --data '{}' https://kubernetes.default/apis/apps/v1/namespaces/$N/deployments/a/scale`, `patch deployments/scale.apps[a]@any`},
		{own + `https://kubernetes.default.svc/$REST`, `? and its request is only known at run time`},
		{own + `https://vault/api/v1/nodes; curl https://kubernetes.default.svc/api/v1/nodes`, ``},
	})
}

func TestOtherClusters(t *testing.T) {
	expect(t, inPod(t), [][2]string{
		{`kubectl --kubeconfig /k get pods; kubectl -s https://far get pods; kubectl --token $T get pods`, ``},
		{`export KUBECONFIG=/k; kubectl get pods; helm list`, ``},
		{`aws eks update-kubeconfig --name far; kubectl get pods`, ``},
		{`KUBECONFIG=/k kubectl get pods; kubectl get svc`, `list services`},
		{`kubectl --server https://kubernetes.default --token $OWN get pods`, `list pods`},
		{`export KUBECONFIG=/k; kubectl config set-cluster a --server=https://kubernetes.default.svc; kubectl get pods`, `list pods`},
	})
}

const ownRelease = `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: far}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: seed, annotations: {helm.sh/hook: post-install}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: try, annotations: {helm.sh/hook: test}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: r}
rules: [{apiGroups: [""], resources: [pods, nodes], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: b}
roleRef: {kind: ClusterRole, name: view}
`

func TestHelm(t *testing.T) {
	rel := parse(t, ownRelease)
	lookup := release.Lookup{APIVersion: "v1", Kind: "Node"}
	client := requests.Client{Namespace: "demo", HelmMajor: 3, Input: requests.NewInput(rel), Release: func() requests.Release {
		return requests.Release{Name: "rel", Namespace: "demo", Objects: rel.Objects, Lookups: []release.Lookup{lookup}}
	}}
	expect(t, client, [][2]string{
		{`helm list -A; HELM_DRIVER=configmap helm status a`, `list secrets@cluster; list configmaps`},
		{`helm uninstall rel -n x`, `list secrets@x; get,delete secrets[?]@x; ? and the objects of that release are not in the input`},
		{`helm upgrade rel repo/chart --version 2 --wait`, `list,create secrets; update secrets[?]; list nodes@cluster; ` +
			`get,patch deployments.apps[web]@far; list replicasets.apps@far; get,patch roles.rbac.authorization[r]@demo; ` +
			`get,patch clusterrolebindings.rbac.authorization[b]@cluster; list pods@demo unless escalate`},
	})
}

func TestInstaller(t *testing.T) {
	const want = `list,create secrets@demo; update secrets[?]@demo; get deployments.apps[web]@far; create deployments.apps@far; ` +
		`list replicasets.apps@far; ` +
		`get roles.rbac.authorization[r]@demo; create roles.rbac.authorization@demo; ` +
		`get clusterrolebindings.rbac.authorization[b]@cluster; create clusterrolebindings.rbac.authorization@cluster; ` +
		`get,delete jobs.batch[seed]@demo; create jobs.batch@demo; list jobs.batch[seed]@demo; ~watch jobs.batch[seed]@demo; ` +
		`list pods,nodes@demo unless escalate; bind clusterroles.rbac.authorization[view]@cluster`
	rel := parse(t, ownRelease)
	rel.HelmMajor = 3
	if got := strings.Join(show(requests.Installer(rel)), "; "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestReasonsAndLines(t *testing.T) {
	result := requests.OfScript(script.Source{File: "a.sh", Text: "\nkubectl create secret generic db-$1 --from-literal password=hunter2 -n x"})
	found := result.Needs[0]
	const want = "a.sh:2: its script runs `kubectl create secret generic db-… -n x`"
	if got := fmt.Sprintf("%s:%d: %s", found.File, found.Line, found.Reason); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
