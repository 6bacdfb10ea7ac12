package facts_test

import (
	"strings"
	"testing"

	"scopecheck/cmd/internal/model/manifest"
)

func TestTellsHowAProgramIsStarted(t *testing.T) {
	const pod = `, env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]`
	for _, test := range [][2]string{
		{`command: [/app, --a]`, `null`},
		{`args: [--a]`, `null`},
		{`command: [tini, --, env, A=b, /app, --a]`, `[{"arguments":["--a"],"command":"app","env":{"A":"b"}}]`},
		{`command: [sh, -c, 'A=b; export C=d; D=e /app --a=$A & wait']`, `[{"arguments":["--a=b"],"command":"app","env":{"C":"d","D":"e"}},{"arguments":[],"command":"wait","env":{"C":"d"}}]`},
		{`command: [sh, -c, 'set -a; A=b; unset POD; app']` + pod, `[{"arguments":[],"command":"app","env":{"A":"b","POD":null}}]`},
		{`command: [sh, -c, 'app --pod=$POD']` + pod, `[{"arguments":["--pod=<own name>"],"command":"app"}]`},
		{`command: [sh, -c, 'app --version; exec app --a']`, `[{"arguments":["--a"],"command":"app"}]`},
		{`command: [sh, -c, 'if [ -f /x ]; then app --a; else app --b; fi']`, `[{"arguments":["--b"],"command":"app","open":true}]`},
		{`command: [sh, -c, '. /vault/env; app $EXTRA_ARGS']`, `[{"arguments":["<unknown>"],"command":"app","hiddenEnv":true,"open":true}]`},
		{`command: [sh, /opt/start, --a]`, `[{"arguments":["--a"],"command":"start"}]`},
		{`command: [sh, -c, 'app; fi']`, `[{"arguments":[],"command":"<unknown>"}]`},
	} {
		gathered := gather(t, mounting(t, test[0], nil))
		got := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(compact(t, manifest.Field(gathered, "starts", "app")))
		if got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}
