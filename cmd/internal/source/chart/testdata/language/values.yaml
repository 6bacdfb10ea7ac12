text: hello
empty: ""
number: 3
"on": true
"off": false
nothing: null
list: [a, b, null, {k: v}]
words: [b, a]
table: {a: 1, b: {c: deep}, "x.y": dotted}
other: {b: {d: more}}
hollow: {}
snippet: '{{ .Release.Name }}-{{ include "name" . }}'
