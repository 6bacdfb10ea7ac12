package derive_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/python"
	"scopecheck/cmd/internal/dev/fixture"
)

const (
	user   = `User "system:serviceaccount:demo:app"`
	grants = `roles.rbac.authorization.k8s.io "reader" is forbidden: `
)

var spellings = map[string]string{
	`customresourcedefinitions.apiextensions.k8s.io "a.b" is forbidden: ` + user +
		` cannot get customresourcedefinitions.apiextensions.k8s.io at the cluster scope: no RBAC policy matched`: "get customresourcedefinitions.apiextensions.k8s.io a.b @cluster",
	user + ` cannot update deployments.apps/scale in the namespace "shop"`:                                                  "update deployments.apps/scale @shop",
	user + ` cannot list pods in project "shop"`:                                                                            "list pods @shop",
	`pods "web" is forbidden: ` + user + ` cannot get resource "pods/log" in API group "" in the namespace "demo"`:          "get pods/log % @own",
	`nodes is forbidden: ` + user + ` cannot list resource "nodes" in API group "" at the cluster scope`:                    "list nodes @cluster",
	`namespaces "shop" is forbidden: ` + user + ` cannot get resource "namespaces" in API group "" in the namespace "shop"`: "get namespaces shop @cluster",
	`forbidden: ` + user + ` cannot get path "/metrics"`:                                                                    "get /metrics @own",
	`jobs.batch is forbidden: ` + user + ` cannot watch resource "jobs" in API group "batch" in the namespace "shop": ` +
		`RBAC: [role.rbac.authorization.k8s.io "lost" not found, clusterrole.rbac.authorization.k8s.io "ghost" not found]`: "watch jobs.batch @shop",
	grants + `user "system:serviceaccount:demo:app" (groups=["system:authenticated"]) is attempting to grant RBAC permissions not currently held:` +
		"\n" + `{APIGroups:[""], Resources:["secrets"], Verbs:["get" "list"]}`: "get,list secrets @any",
	"cluster" + grants + `attempt to grant extra privileges: [PolicyRule{Resources:["pods"], APIGroups:[""], Verbs:["get"]}] ` +
		`user=&{system:serviceaccount:demo:app 1 [] map[]} ownerrules=[PolicyRule{Resources:["nodes"], APIGroups:[""], Verbs:["get"]}]`: "get pods @cluster",
	grants + `attempt to grant extra privileges: [{[get] [apps] [deployments] [] []}] user=&{system:serviceaccount:demo:app 1 [] map[]} ownerrules=[]`: "get deployments.apps @any",
}

func inJSON(message string) string {
	text, _ := json.Marshal(map[string]string{"msg": message})
	return string(text)
}

var wrappings = map[string]func(message string) string{
	"plain": func(message string) string { return "Error from server (Forbidden): " + message },
	"klog": func(message string) string {
		return `E0101 10:00:00 1 main.go:7] "failed" err=` + strconv.Quote(message)
	},
	"JSON":  inJSON,
	"twice": func(message string) string { return inJSON(inJSON(message)) },
	"Python": func(message string) string {
		return "ApiException: (403)\r\nReason: Forbidden\r\nHTTP response headers: {}\r\nHTTP response body: b'" + strings.ReplaceAll(inJSON(message), `\`, `\\`) + "'"
	},
	"gzip": func(message string) string {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = io.WriteString(packer, message)
		_ = packer.Close()
		return packed.String()
	},
}

// readLog gives what a log shows, without the positions.
func readLog(t *testing.T, log string, options derive.Options) []string {
	t.Helper()
	options.Stdin = strings.NewReader(log)
	found, err := derive.Read(t.Context(), []string{"-"}, options)
	must(t, err)
	lines := describe(found, "standard input:")
	for i, line := range lines {
		_, lines[i], _ = strings.Cut(line, " ")
	}
	slices.Sort(lines)
	return lines
}

func TestEverySpellingInEveryWrapping(t *testing.T) {
	for message, want := range spellings {
		for name, wrap := range wrappings {
			if got := readLog(t, wrap(message), derive.Options{}); !slices.Equal(got, []string{want + " demo/app"}) {
				t.Errorf("%s: %s\ngot %q, want %q", name, message, got, want)
			}
		}
	}
}

func TestRefusalsThatGiveNoNeed(t *testing.T) {
	const plain = user + ` cannot get path "/a"` + "\n"
	for log, want := range map[string]string{
		"ApiException: (403)\nReason: Forbidden":                                  "unresolved",
		"Failed to watch *v1.Pod: unknown (get pods)":                             "unresolved",
		`pods is forbidden: ` + user + ` cannot list resou`:                       "unresolved",
		`pods "a" is forbidden: error looking up service account demo/ghost`:      "remark",
		`pods is forbidden: User "jane" cannot list pods in the namespace "demo"`: "remark",
	} {
		if got := readLog(t, plain+log, derive.Options{}); !slices.Equal(got, []string{"get /a @own demo/app", want}) {
			t.Errorf("%s: got %q, want %s", log, got, want)
		}
	}
}

func event(account, verb, rest string) string {
	return fmt.Sprintf(`{"kind":"Event","apiVersion":"audit.k8s.io/v1","stage":"ResponseComplete","verb":%q,"user":{"username":%q},%s}`+"\n",
		verb, "system:serviceaccount:"+account, rest)
}

func TestAudit(t *testing.T) {
	log := event("demo:app", "list", `"objectRef":{"resource":"pods"}`) +
		event("demo:app", "create", `"objectRef":{"resource":"leases","apiGroup":"coordination.k8s.io","namespace":"demo","name":"lock"}`) +
		event("demo:app", "get", `"objectRef":{"resource":"secrets","namespace":"vault","name":"tls"},"responseStatus":{"code":403}`) +
		event("demo:app", "create", `"objectRef":{"resource":"pods","subresource":"exec","namespace":"demo","name":"web-1"}`) +
		event("demo:app", "get", `"requestURI":"/metrics?x=1"`) +
		event("demo:app", "get", `"requestURI":"/apis/apps/v1?timeout=32s"`) +
		event("demo:app", "get", `"impersonatedUser":{"username":"jane"},"objectRef":{"resource":"services"}`) +
		event("demo:other", "watch", `"objectRef":{"resource":"nodes"}`)
	for i := range 20 {
		log += event("demo:app", "patch", fmt.Sprintf(`"objectRef":{"resource":"configmaps","namespace":"n%d","name":"c%d"}`, i, i))
	}
	want := []string{
		"create leases.coordination.k8s.io @own demo/app", "create pods/exec % @own demo/app", "get /metrics @own demo/app",
		"get secrets tls @vault demo/app", "list pods @cluster demo/app", "patch configmaps % @cluster demo/app", "watch nodes @cluster demo/other",
	}
	if diff := cmp.Diff(want, readLog(t, log, derive.Options{})); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(want[6:], readLog(t, log, derive.Options{Account: "demo/other"})); diff != "" {
		t.Error(diff)
	}
	if got := readLog(t, log+log[:150], derive.Options{}); !slices.Contains(got, "unread") {
		t.Errorf("an event that is cut short passes: %q", got)
	}
	refusals, _, err := derive.Refusals("-", derive.Options{Stdin: strings.NewReader(log)})
	if err != nil || len(refusals) != 1 || refusals[0].Resource != "secrets" {
		t.Errorf("refusals %+v (error %v)", refusals, err)
	}
}

func TestOverlongLineIsSaidAndPassed(t *testing.T) {
	log := strings.Repeat("x", evidence.MaxLine+1) + "\n" + user + ` cannot get path "/a"`
	if got := readLog(t, log, derive.Options{}); !slices.Equal(got, []string{"get /a @own demo/app", "unread"}) {
		t.Errorf("got %q", got)
	}
}

// Whatever broken Python surrounds them, a comment and a string hold no call, and nothing panics.
func TestPythonFragments(t *testing.T) {
	pieces := rapid.SampledFrom(strings.Split(`def f|(|)|[|]|,|=|:|.|x|self|getattr|stream|Watch|CoreV1Api|global x|as|for|->|*|f"{x}"|"a"|import kubernetes|`+"\n|\n  | ", "|"))
	fixture.Property(t, func(t *rapid.T) {
		code := func() string { return strings.Join(rapid.SliceOfN(pieces, 0, 30).Draw(t, "code"), " ") }
		text := code() + " # v1.list_namespaced_pod()\n" + code() + ` """v1.list_namespaced_pod()""" ` + code()
		if found := python.Read([]python.File{{Path: "a.py", Text: text}}); len(found.Requests) > 0 {
			t.Fatalf("found %+v", found.Requests)
		}
	})
}

// BenchmarkAudit streams events with ever new names and namespaces, which is the worst case for memory.
func BenchmarkAudit(b *testing.B) {
	var log bytes.Buffer
	for i := range 20_000 {
		log.WriteString(event("demo:app", "get", fmt.Sprintf(`"objectRef":{"resource":"secrets","namespace":"n%d","name":"s%d"}`, i, i)))
	}
	b.SetBytes(int64(log.Len()))
	for b.Loop() {
		if _, err := derive.Read(b.Context(), []string{"-"}, derive.Options{Stdin: bytes.NewReader(log.Bytes())}); err != nil {
			b.Fatal(err)
		}
	}
}
