package chart

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/model/release"
)

func TestAccountsThatATemplateCanWrite(t *testing.T) {
	const account = "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n"
	for text, want := range map[string][]release.Name{
		account + "  name: shop":                                          {{Text: "shop", Pattern: "shop"}},
		account + `  name: "{{ include "full" . }}-scaler"`:               {{Text: `{{include"full".}}-scaler`, Pattern: "*-scaler"}},
		account + "  name: {{ if .a }}one{{ else }}two{{ end }}":          {{Text: "{{if.a}}one{{else}}two{{end}}", Pattern: "*"}},
		account + `  {{- include "metadata" . }}`:                         {anyName},
		"items:\n- apiVersion: v1\n  kind: ServiceAccount\n  metadata:":   {anyName},
		"kind: RoleBinding\nsubjects:\n- kind: ServiceAccount\n  name: a": nil,
	} {
		if diff := cmp.Diff(want, accountsIn(text)); diff != "" {
			t.Errorf("%s\n(-want +got):\n%s", text, diff)
		}
	}
}
