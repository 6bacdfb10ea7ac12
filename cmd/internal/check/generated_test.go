package check

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// switchNames sound like a handover, like a scope, and like nothing.
var switchNames = []string{
	"rbacCreate", "createRole", "clusterRoleEnabled", "existingAccount", "useClusterRole", "namespaced", "clusterScope",
	"installBinding", "fancy", "lite", "extra", "sync",
}

// componentText is a workload with its RBAC. Each SWITCH becomes a condition, so most such charts have faults.
const componentText = `{{ if SWITCH }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: ACCOUNT
{{ end }}
---
{{ $kind := ternary "ClusterRole" "Role" (SWITCH) }}
{{ $granted := SWITCH }}
{{ if and $granted (SWITCH) }}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: NAME
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get{{ if SWITCH }}, list{{ end }}]}
  {{- if SWITCH }}
  - {apiGroups: [""], resources: [nodes, secrets], verbs: [get]}
  {{- end }}
{{ end }}
---
{{ if and $granted (SWITCH) }}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: NAME
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: NAME}
subjects: [{kind: ServiceAccount, name: ACCOUNT, namespace: {{ .Release.Namespace }}}]
{{ end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: NAME
  annotations:
    scopecheck/needs: |
      - {apiGroups: [""], resources: [pods], verbs: [get, list]{{ if SWITCH }}, scope: cluster{{ end }}}
      - {apiGroups: [""], resources: [secrets], verbs: [get], resourceNames: [{{ if SWITCH }}first{{ else }}second{{ end }}]}
spec:
  template:
    spec:
      serviceAccountName: ACCOUNT
      containers: [{name: main, image: example.com/NAME:1, args: [{{ if SWITCH }}--wide{{ end }}]}]
`

// generatedChart writes a chart that is healthy under its default values.
func generatedChart(t *testing.T, seed uint64) string {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	keys := random.Perm(len(switchNames))[:4]
	values := "accountName: ''\n"
	for _, key := range keys {
		values += switchNames[key] + ": true\n"
	}
	choices := map[string]func(name string) string{
		"SWITCH": func(string) string {
			return []string{"true", ".Values." + switchNames[keys[random.IntN(len(keys))]]}[random.IntN(2)]
		},
		"ACCOUNT": func(name string) string {
			return []string{name, fmt.Sprintf("{{ .Values.accountName | default %q }}", name)}[min(random.IntN(5), 1)]
		},
	}
	files := map[string]string{"Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0}", "values.yaml": values}
	for _, name := range []string{"orders", "stock"}[:1+random.IntN(2)] {
		text := strings.ReplaceAll(componentText, "NAME", name)
		for _, hole := range []string{"SWITCH", "ACCOUNT"} {
			for strings.Contains(text, hole) {
				text = strings.Replace(text, hole, choices[hole](name), 1)
			}
		}
		files["templates/"+name+".yaml"] = text
	}
	folder := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(folder, name), text)
	}
	return folder
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
