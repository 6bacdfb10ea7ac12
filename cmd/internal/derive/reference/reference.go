// Package reference reads the permissions that a project's own manifests give its program, for a chart to be compared with.
package reference

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
)

// Manifests are the objects of a file, or of the files in a folder.
type Manifests []manifest.Object

// Read reads a file, or a folder without those below it. In a folder, what is no manifest is passed over.
func Read(path string) (Manifests, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return readFile(path)
	}
	var objects Manifests
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); entry.Type().IsRegular() && (extension == ".yaml" || extension == ".yml") {
			held, _ := readFile(filepath.Join(path, entry.Name()))
			objects = append(objects, held...)
		}
	}
	return objects, nil
}

func readFile(path string) (Manifests, error) {
	if err := safefs.Around(filepath.Dir(path)).Admit(path); err != nil {
		return nil, err
	}
	text, err := document.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return manifest.Parse(text, path)
}

// Accounts gives the names of the ServiceAccounts of the pods that hold a container which a function accepts.
func (m Manifests) Accounts(accepts func(container map[string]any) bool) (accounts []string) {
	for _, object := range m {
		pod := manifest.Table(object.Body, "spec", "template", "spec")
		for _, container := range manifest.List(pod, "containers") {
			account := cmp.Or(manifest.Text(pod, "serviceAccountName"), manifest.Text(pod, "serviceAccount"))
			if account != "" && accepts(manifest.Table(container)) && !slices.Contains(accounts, account) {
				accounts = append(accounts, account)
			}
		}
	}
	return accounts
}

// Of gives what the manifests grant an account. Without one, it gives what all their roles hold.
func (m Manifests) Of(account string) (found evidence.Evidence) {
	for _, role := range m {
		if role.Kind() != "Role" && role.Kind() != "ClusterRole" {
			continue
		}
		if account == "" {
			addRules(&found, role, role.Kind() == "ClusterRole")
		}
		for _, binding := range m {
			if account != "" && binds(binding, role, account) {
				addRules(&found, role, binding.Kind() == "ClusterRoleBinding")
			}
		}
	}
	return found
}

func binds(binding, role manifest.Object, account string) bool {
	isAccount := func(subject any) bool {
		return manifest.Text(subject, "kind") == "ServiceAccount" && manifest.Text(subject, "name") == account
	}
	return manifest.Text(binding.Body, "roleRef", "kind") == role.Kind() && manifest.Text(binding.Body, "roleRef", "name") == role.Name() &&
		slices.ContainsFunc(manifest.List(binding.Body, "subjects"), isAccount)
}

func addRules(found *evidence.Evidence, role manifest.Object, isClusterWide bool) {
	for i, rule := range manifest.List(role.Body, "rules") {
		request := evidence.Request{Optional: true, At: evidence.Position{File: role.File, Line: role.Line}}
		if role.Lines != nil {
			_, request.At.Line = role.Lines("rules", i)
		}
		if isClusterWide {
			request.Place = evidence.ClusterWide
		}
		// A chart may name its objects as it likes.
		if len(texts(rule, "resourceNames")) > 0 {
			request.Name = evidence.UnknownName
		}
		verbs := strings.Join(texts(rule, "verbs"), " ")
		for _, request.Group = range texts(rule, "apiGroups") {
			for _, request.Resource = range texts(rule, "resources") {
				found.Add(verbs, request)
			}
		}
	}
}

// texts gives a list of a rule without its wildcard, which stands for no request.
func texts(rule any, key string) (items []string) {
	for _, item := range manifest.List(rule, key) {
		if text, isText := item.(string); isText && !strings.Contains(text, "*") {
			items = append(items, text)
		}
	}
	return items
}
