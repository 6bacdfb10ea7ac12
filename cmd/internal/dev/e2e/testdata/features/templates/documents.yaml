{{- if true }}
  {{ include "lib.header" "indented" }}
{{- end }}
---   

    {{ include "lib.header" "after-a-marker" }}
data:
  text: |
    last
	
---{{ include "lib.header" "on-the-marker" }}
---
# Nothing but a comment.
---
---
apiVersion: v1
kind: List
items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: listed}}]
