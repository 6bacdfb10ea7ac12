package facts_test

import (
	"strings"
	"testing"

	"scopecheck/cmd/internal/model/manifest"
)

// reasons gives the distinct reasons of a pod's needs, and then what is unresolved.
func reasons(gathered map[string]any) string {
	var all []string
	for _, need := range manifest.List(gathered, "needs") {
		reason, _, _ := strings.Cut(manifest.Text(need, "reason"), ", which")
		if len(all) == 0 || all[len(all)-1] != reason {
			all = append(all, reason)
		}
	}
	for _, sentence := range manifest.List(gathered, "unresolved") {
		all = append(all, manifest.Text(sentence))
	}
	return strings.Join(all, "; ")
}

func TestFindsCommands(t *testing.T) {
	files := map[string]string{"run.sh": "kubectl get pod $1", "NAME": "web"}
	for _, test := range [][2]string{
		{`command: [/bin/kubectl, get], args: [pods]`, "it runs `kubectl get pods`"},
		{`image: "example/kubectl:1.30", args: [get, pods]`, "it runs `kubectl get pods`"},
		{`image: example/crds, args: [label, ns, a, b=c]`, "it runs `kubectl label ns a`"},
		{`image: example/certgen, args: [patch, --webhook-name=a]`, ""},
		{`image: example/tool, args: [delete, everything]`, ""},
		{`image: example/kubectl, args: [/bin/sh, -c, kubectl get pods]`, "its script runs `kubectl get pods`"},
		{`command: [/etc/run.sh, a]`, "its script runs `kubectl get pod a`"},
		{`command: [sh, run.sh, a], workingDir: /etc`, "its script runs `kubectl get pod a`"},
		{`lifecycle: {postStart: {exec: {command: [sh, /etc/run.sh, a]}}}`, "its script runs `kubectl get pod a`"},
		{`command: [sh, -c, "kubectl get pods; fi"]`, "its script cannot be followed: line 1 does not parse"},
		{`command: [sh, -c, "echo; fi"]`, ""},
		{
			`command: [sh, -c, 'kubectl get pod $(B) $$(A) $P_NAME $KEY $SECRET -n $NS'], envFrom: [{prefix: P_, configMapRef: {name: c}}], env: [
			  {name: A, value: a}, {name: B, value: $(A)b}, {name: NS, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}},
			  {name: KEY, valueFrom: {configMapKeyRef: {name: c, key: NAME}}}, {name: SECRET, valueFrom: {secretKeyRef: {name: c, key: NAME}}}]`,
			"its script runs `kubectl get pod ab … web web … -n demo`",
		},
		{`command: [sh, -c, 'kubectl get pods -n $(cat /var/run/secrets/kubernetes.io/serviceaccount/namespace)']`, "its script runs `kubectl get pods -n demo`"},
		{`command: [sh, -c, 'kubectl get pods -n ${NS:-a}']`, "its script runs `kubectl get pods -n a`"},
		{`command: [sh, -c, 'kubectl get pods -n ${NS:-a}'], envFrom: [{secretRef: {name: absent}}]`, "its script runs `kubectl get pods -n …`"},
	} {
		container := strings.ReplaceAll(test[0], "\t", "  ")
		if got := reasons(gather(t, mounting(t, container, files))); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestReadsKubectlVersionFromTag(t *testing.T) {
	for image, want := range map[string]string{"kubectl:v1.24.3": "", "kubectl:1.25": "true", "kubectl": "true", "app:1.20": "true"} {
		needs := manifest.List(gather(t, mounting(t, `image: "`+image+`", command: [kubectl, wait, pod/a]`, nil)), "needs")
		if got := manifest.Text(needs[2], "optional"); got != want {
			t.Errorf("%s: optional is %q in %v", image, got, needs[2])
		}
	}
}

func TestListsCommandsAndCreatedObjects(t *testing.T) {
	gathered := gather(t, mounting(t, `command: [sh, -c, 'aws s3 ls s3://$X; kubectl create secret tls cert']`, nil))
	got := compact(t, []any{gathered["awsCalls"], gathered["creates"]})
	const want = `[[{"actions":["s3:ListBucket"],"command":"s3 ls","known":true,"tolerated":false}],[{"kind":"Secret","name":"cert","namespace":"demo"}]]`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNeverQuotesASecret(t *testing.T) {
	gathered := gather(t, `
apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      command: [sh, -c, 'kubectl get pod $(cat /s/password) $password; . /s/env; kubectl get pod $WORD $(sh /s/say.sh); sh /s/run.sh; sh /s/open.sh']
      envFrom: [{secretRef: {name: s}}]
      volumeMounts: [{name: s, mountPath: /s}]
  volumes: [{name: s, secret: {secretName: s}}]
---
apiVersion: v1
kind: Secret
metadata: {name: s}
stringData:
  password: hunter2
  env: export WORD=hunter2
  say.sh: echo hunter2
  run.sh: kubectl get hunter2; kubectl hunter2; ./hunter2.sh; hunter2 kubectl get pods; app --key=hunter2
  open.sh: "cat <<hunter2\n hunter2"
`)
	delete(gathered, "files")
	if got := compact(t, gathered); strings.Contains(got, "hunter2") || !strings.Contains(got, "open-document") || !strings.Contains(got, "a script in a Secret runs `kubectl`") {
		t.Error(got)
	}
}
