{{ include "lib.header" (printf "%s-values" .Release.Name) }}
data:
  values: {{ toJson .Values | quote }}
  subcharts: {{ keys .Subcharts | sortAlpha | join " " | quote }}
  release: {{ toJson .Release | quote }}
{{- if .Values.optional }}
  optional: here
{{- end }}
