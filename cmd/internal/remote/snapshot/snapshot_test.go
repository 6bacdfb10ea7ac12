package snapshot_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/dev/servers"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/remote/snapshot"
)

// apiServer answers lists of the core group with items, which are written in YAML.
func apiServer(t *testing.T, items map[string]string) *servers.Server {
	t.Helper()
	servers.OwnHome(t)
	server := servers.Web(t)
	server.Put("/apis", []byte("{}"))
	for resource, listed := range items {
		text, err := yaml.YAMLToJSON([]byte("{apiVersion: v1, items: [" + listed + "]}"))
		if err != nil {
			t.Fatal(err)
		}
		server.Put("/api/v1/"+resource, text)
	}
	kubeconfig := fmt.Sprintf("{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: %q}}]}", server.URL)
	if err := os.WriteFile(os.Getenv("KUBECONFIG"), []byte(kubeconfig), 0o600); err != nil {
		t.Fatal(err)
	}
	return server
}

func take(t *testing.T) (snapshot.Snapshot, string, []manifest.Object) {
	t.Helper()
	taken, err := snapshot.Take(t.Context(), snapshot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := taken.Write(&text); err != nil {
		t.Fatal(err)
	}
	objects, err := manifest.Parse([]byte(text.String()), "snapshot")
	if err != nil {
		t.Fatal(err)
	}
	return taken, text.String(), objects
}

func namesOf(objects []manifest.Object) string {
	var names []string
	for _, object := range objects[1:] {
		names = append(names, object.Name())
	}
	return strings.Join(names, " ")
}

func TestEachWorkloadIsKeptOnce(t *testing.T) {
	owned := func(name, apiVersion, uid, spec string) string {
		return fmt.Sprintf("{metadata: {name: %s, ownerReferences: [{controller: true, apiVersion: %s, uid: %s}]}, spec: {%s}},", name, apiVersion, uid, spec)
	}
	apiServer(t, map[string]string{
		"replicationcontrollers": owned("current", "example.com/v1", "a", "replicas: 2") + owned("former", "example.com/v1", "a", "replicas: 0"),
		"pods": owned("copy", "apps/v1", "b", "") + owned("db-1", "example.com/v1", "c", "") + owned("db-2", "example.com/v1", "c", "") +
			owned("db-backup", "example.com/v1", "c", "serviceAccountName: backup") + "{metadata: {name: bare}}",
	})
	if _, _, objects := take(t); namesOf(objects) != "current db-1 db-backup bare" {
		t.Errorf("got %s", namesOf(objects))
	}
}

func TestAPasswordGoesWhereverItStandsAndWordsStay(t *testing.T) {
	const role = "arn:aws:iam::111122223333:role/shop"
	encoded := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	apiServer(t, map[string]string{
		"secrets": fmt.Sprintf("{metadata: {name: db, annotations: {copy: tiny}}, data: {pin: %s, password: %s, user: %s, token: %s, dsn: %s, role: %s}}",
			encoded("tiny"), encoded("correct-horse\n"), encoded("prometheus"), encoded("postgres"), encoded("p@ss word"), encoded(role)),
		"configmaps": "{metadata: {name: used}, data: {a: 'login prometheus correct-horse'}, binaryData: {b: " + encoded("x correct-horse") + "}}, " +
			"{metadata: {name: unused}, data: {a: private}}",
		"pods": "{metadata: {name: postgres}, spec: {volumes: [{projected: {sources: [{configMap: {name: used}}]}}], " +
			"containers: [{args: [--password=correct-horse, --host=postgres, --url=p%40ss+word, '" + role + "'], " +
			"livenessProbe: {httpGet: {path: /correct-horse}}}]}}",
	})
	_, text, objects := take(t)
	for part, want := range map[string]bool{
		"correct-horse": false, "tiny": false, encoded("tiny"): false, "private": false, "p%40ss": false, encoded("x REDACTED"): true, role: true,
		"login prometheus REDACTED": true, "--password=REDACTED": true, "--host=postgres": true, `pin: ""`: true,
	} {
		if strings.Contains(text, part) != want {
			t.Errorf("holds %q: want %t in\n%s", part, want, text)
		}
	}
	if withheld := slices.DeleteFunc(objects[1:], manifest.Object.WithholdsValues); len(withheld) != 2 || withheld[0].Name() != "used" {
		t.Errorf("these claim to have their values: %v", withheld)
	}
}

func TestFaultsOfTheServer(t *testing.T) {
	server := apiServer(t, map[string]string{"namespaces": "{metadata: {name: last}}"})
	var expired atomic.Bool
	server.Break(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		w.Header().Set("Content-Type", "application/json")
		switch resource := strings.TrimPrefix(r.URL.Path, "/api/v1/"); {
		case resource == "secrets":
			w.WriteHeader(http.StatusForbidden)
		case resource == "nodes":
			w.WriteHeader(http.StatusInternalServerError)
		case resource == "namespaces" && !r.URL.Query().Has("continue"):
			fmt.Fprint(w, `{"apiVersion": "v1", "metadata": {"continue": "more"}, "items": [{"metadata": {"name": "first"}}]}`)
		case resource == "namespaces" && !expired.Swap(true):
			w.WriteHeader(http.StatusGone)
			fmt.Fprint(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "Expired", "code": 410}`)
		default:
			next.ServeHTTP(w, r)
		}
	})
	taken, _, objects := take(t)
	got := fmt.Sprint(namesOf(objects), "; ", objects[0].UnlistedKinds(), "; ", taken.Forbidden, "; ", taken.Err)
	if want := "first last; [Node Secret]; [Secret]; listing nodes: "; !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNoKubeconfigIsAnError(t *testing.T) {
	servers.OwnHome(t)
	if _, err := snapshot.Take(t.Context(), snapshot.Options{}); err == nil || !strings.Contains(err.Error(), "no kubeconfig") {
		t.Errorf("got %v", err)
	}
}
