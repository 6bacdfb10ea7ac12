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

// controllers names the Deployment, and its own account, that serves each kind.
var controllers = map[string]string{kustomizationKind: "kustomize-controller", helmReleaseKind: "helm-controller"}

// defaultAccounts gives, by kind, the account that Flux acts as for a declaration that names none. Only a cluster that
// is locked down for tenants has one.
func (e *expansion) defaultAccounts(cluster string) map[string]string {
	accounts := map[string]string{}
	for _, objects := range []map[key]manifest.Object{e.held, e.known} {
		for at, object := range objects {
			for kind, controller := range controllers {
				if account := defaultAccountIn(object, controller); account != "" && at.cluster == cluster {
					accounts[kind] = account
				}
			}
		}
	}
	return accounts
}

func defaultAccountIn(object manifest.Object, controller string) string {
	if isInstance(object) && manifest.Field(object.Body, "spec", "cluster", "multitenant") == true {
		return cmp.Or(manifest.Text(object.Body, "spec", "cluster", "tenantDefaultServiceAccount"), "default")
	}
	if object.Kind() != "Deployment" || object.Name() != controller {
		return ""
	}
	for _, container := range manifest.List(object.Body, "spec", "template", "spec", "containers") {
		for _, argument := range manifest.List(container, "args") {
			if account, found := strings.CutPrefix(manifest.Text(argument), "--default-service-account="); found {
				return account
			}
		}
	}
	return ""
}

// installerFacts tells the policy as which account Flux installs a unit, and what it asks. It is nil where Flux acts
// as itself, since its own accounts may do anything.
func (e *expansion) installerFacts(u *unit, fallback string, held []manifest.Object) map[string]any {
	account := cmp.Or(manifest.Text(u.spec, "serviceAccountName"), fallback)
	if account == "" || len(u.Objects) == 0 || e.isFluxOwn(key{u.cluster, "Deployment", u.namespace, account}) {
		return nil
	}
	facts := map[string]any{"account": account, "needs": u.installNeeds(held)}
	if !u.Complete() {
		facts["unresolved"] = []any{"a part of what it installs was not read"}
	}
	return facts
}

// isFluxOwn takes the Deployment that would be named as an account is. A tenant may give its own account such a name.
func (e *expansion) isFluxOwn(controller key) bool {
	_, runsThere := e.find(controller)
	return (runsThere || controller.namespace == bootstrapName) &&
		slices.Contains([]string{controllers[kustomizationKind], controllers[helmReleaseKind], "flux-operator"}, controller.name)
}

// installNeeds gives what Flux asks of a cluster that holds some objects.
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
		asked.Reason = "it is installed by Flux" + asked.Reason
		needs = append(needs, asked)
	}
	text, _ := json.Marshal(needs) // Needs hold only text and switches.
	var values any
	_ = json.Unmarshal([]byte(strings.ReplaceAll(string(text), script.Unknown, "<unknown>")), &values)
	return values
}
