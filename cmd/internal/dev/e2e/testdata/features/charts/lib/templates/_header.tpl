{{- define "lib.header" -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ . }}
{{- end }}
