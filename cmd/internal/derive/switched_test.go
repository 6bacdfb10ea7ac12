package derive

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	helm "helm.sh/helm/v3/pkg/chart"
)

func TestARuleIsSwitchedByASettingThatDoesMore(t *testing.T) {
	chart := &helm.Chart{Templates: []*helm.File{
		{Name: "deployment.yaml", Data: []byte(`args: [--sync={{ .Values.sync }}, --mode={{ .Values.resize.mode }}]`)},
		{Name: "role.yaml", Data: []byte(`{{ if .Values.rbac.create }}
kind: ClusterRole
rules:
- {apiGroups: [apps], resources: [deployments], verbs: [get]}
{{- if .Values.sync }}
- {apiGroups: [""], resources: [secrets], verbs: [list]} # not pods
{{- end }}
- verbs:
  - get
  {{- if eq .Values.resize.mode "claims" }}
  - patch
  {{- end }}
  apiGroups: ['']
  resources:
  - persistentvolumeclaims
{{- if .Values.onlyForThisRule }}
- {apiGroups: [batch], resources: [jobs], verbs: [get]}
{{- end }}
{{ end }}`)},
	}}
	want := map[string][]string{"/secrets": {"list"}, "/persistentvolumeclaims": {"patch"}}
	if diff := cmp.Diff(want, switchedRules(chart)["role.yaml"]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
