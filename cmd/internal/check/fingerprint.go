package check

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
)

// fingerprint identifies a finding across runs, whatever the release and its objects are called and wherever
// they are installed.
func fingerprint(rel release.Release, finding verdict.Finding) string {
	parts := []string{finding.Rule, stableID(rel, finding.Object), stableKey(rel, finding.Key)}
	if permission := finding.Permission; permission != nil && permission.APIGroup != nil {
		parts = append(parts, *permission.APIGroup, permission.Resource)
	} else if permission != nil {
		parts = append(parts, permission.NonResourceURL)
	}
	return Digest(parts...)
}

// Digest makes a fingerprint of some texts.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

var (
	probe = regexp.MustCompile(`\b(a-)?` + search.ProbePrefix + `[a-z]{3}\b`)
	// A setting often chooses among these kinds for one workload.
	podKinds = strings.NewReplacer("DaemonSet", "Deployment", "StatefulSet", "Deployment")
)

// stableID knows a chart's object by the template text that names it. Where there is none, it takes the namespace
// and the names of the release, the chart and the search's probes out of the id.
func stableID(rel release.Release, id string) string {
	parts := strings.SplitN(id, "/", 3)
	if rel.Chart == "" || len(parts) < 3 {
		return id
	}
	kind, namespace, name := parts[0], parts[1], parts[2]
	for _, object := range rel.Objects {
		if object.Maker != "" && object.Kind() == kind && nameOf(object) == name && (namespace == "" || object.Namespace(rel.Namespace) == namespace) {
			return podKinds.Replace(kind) + "/" + object.Maker
		}
	}
	return podKinds.Replace(kind) + "/" + stableName(rel, name)
}

func stableKey(rel release.Release, key string) string {
	if rel.Chart == "" {
		return key
	}
	words := strings.Fields(key)
	for i, word := range words {
		words[i] = stableName(rel, word)
	}
	return strings.Join(words, " ")
}

func stableName(rel release.Release, name string) string {
	name = "-" + probe.ReplaceAllString(name, rel.Chart) + "-"
	for _, variable := range []string{rel.Name + "-" + rel.Chart, rel.Name, rel.Chart} {
		name = strings.Replace(name, "-"+variable+"-", "-", 1)
	}
	return strings.Trim(name, "-")
}

func nameOf(object manifest.Object) string {
	return cmp.Or(object.Name(), manifest.Text(object.Body, "metadata", "generateName"))
}
