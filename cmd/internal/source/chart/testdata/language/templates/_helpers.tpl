{{- define "name" -}} {{ .Chart.Name }} {{- end }}
{{- define "echo" }}{{ . }}{{ end }}
{{- define "countdown" }}{{ if gt . 0 }}{{ . }}{{ include "countdown" (sub . 1 | int) }}{{ end }}{{ end }}
