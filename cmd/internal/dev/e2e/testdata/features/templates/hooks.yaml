{{- range $name, $hook := dict "before" "pre-install, Pre-Upgrade" "trial" "test-success" "dropped" "crd-install" }}
---
{{ include "lib.header" $name }}
  annotations: {helm.sh/hook: {{ quote $hook }}}
{{- end }}
