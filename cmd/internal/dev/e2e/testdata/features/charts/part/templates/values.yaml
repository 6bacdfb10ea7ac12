{{ include "lib.header" .Chart.Name }}
data:
  values: {{ toJson .Values | quote }}
  root: {{ quote .Chart.IsRoot }}
