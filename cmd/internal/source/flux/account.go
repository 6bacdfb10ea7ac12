package flux

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

// installNeeds gives what Flux asks of a cluster that holds some objects, while it acts as the unit's serviceAccountName.
func (u *unit) installNeeds(held []manifest.Object) any {
	rel := release.Release{Namespace: u.namespace, Objects: u.Objects, Cluster: held, Lookups: u.lookups}
	install := manifest.Table(u.spec, "install")
	if u.Kind == helmReleaseKind {
		rel.Name, rel.Namespace = u.releaseName(), cmp.Or(manifest.Text(u.spec, "storageNamespace"), u.namespace)
	}
	if install["createNamespace"] == true {
		namespace := map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": u.Namespace}}
		rel.Objects = append(slices.Clip(rel.Objects), manifest.Object{Body: namespace})
	}
	needs := []requests.Need{}
	for _, asked := range requests.Installer(&rel) {
		switch {
		case asked.UnlessAllowed != nil:
		// An account may also bind a role that it holds all of, and the input does not show this one.
		case slices.Contains(asked.Verbs, "bind") && !slices.Contains(asked.ResourceNames, "cluster-admin"):
			continue
		case install["disableWait"] == true && strings.HasPrefix(asked.Reason, "waits for") && !strings.Contains(asked.Reason, "hooks"):
			continue
		// The kustomize controller applies on the server's side.
		case u.Kind == kustomizationKind && slices.Equal(asked.Verbs, []string{"get"}):
			asked.Verbs = []string{"get", "patch"}
		}
		asked.Reason = "Flux, as its serviceAccountName, " + cmp.Or(asked.Reason, "installs its objects")
		needs = append(needs, asked)
	}
	text, _ := json.Marshal(needs) // Needs hold only text and switches.
	var values any
	_ = json.Unmarshal([]byte(strings.ReplaceAll(string(text), script.Unknown, "<unknown>")), &values)
	return values
}
