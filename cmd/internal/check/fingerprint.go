package check

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
)

// identify gives a release's findings what tells them apart across renders and runs.
func identify(rel release.Release, findings []verdict.Finding) {
	names := stableNamesOf(rel)
	for i := range findings {
		finding := &findings[i]
		finding.Fingerprint, finding.Faults = names.fingerprint(*finding), names.faults(*finding)
		var causes []string
		for _, cause := range finding.Causes {
			// A setting may rename an object, or have another template write it.
			causes = append(causes, names.text(cause), stableNames{Release: rel}.text(cause))
		}
		finding.Causes = slices.Compact(causes)
	}
}

// faults takes a finding apart into single requests, or else is its fingerprint alone.
func (n stableNames) faults(finding verdict.Finding) []string {
	var faults []string
	for _, permission := range finding.Permissions() {
		for _, verb := range permission.Verbs {
			single := finding
			single.Permission = &permission
			faults = append(faults, n.fingerprint(single)+" "+verb+" "+n.key(permission.Name))
		}
	}
	if faults == nil {
		return []string{n.fingerprint(finding)}
	}
	return faults
}

// fingerprint identifies a finding across runs, whatever the release and its objects are called and wherever
// they are installed. It comes from the rule, the resource at stake and the template line that names the object.
// An object that a helper or a range writes goes by its name, without the release's and the chart's.
func (n stableNames) fingerprint(finding verdict.Finding) string {
	parts := []string{finding.Rule, n.id(finding.Object), n.key(finding.Key)}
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

// stableNames takes out of a chart's names what a user or the search can change.
type stableNames struct {
	release.Release
	// makers holds the template text that names an object, by its id with and without the namespace.
	makers map[string]string
}

func stableNamesOf(rel release.Release) stableNames {
	names := stableNames{rel, map[string]string{}}
	for _, object := range slices.Backward(rel.Objects) {
		if object.Maker != "" {
			names.makers[object.Kind()+"/"+object.Namespace(rel.Namespace)+"/"+nameOf(object)] = object.Maker
			names.makers[object.Kind()+"//"+nameOf(object)] = object.Maker
		}
	}
	return names
}

// id knows a chart's object by the template text that names it. Where there is none, it takes the namespace
// and the names of the release, the chart and the search's probes out of the id.
func (n stableNames) id(id string) string {
	parts := strings.SplitN(id, "/", 3)
	if n.Chart == "" || len(parts) < 3 {
		return id
	}
	return podKinds.Replace(parts[0]) + "/" + cmp.Or(n.makers[id], n.name(parts[2]))
}

func (n stableNames) key(key string) string { return n.eachWord(key, n.name) }

// text is for words of which some may be ids.
func (n stableNames) text(text string) string {
	return n.eachWord(text, func(word string) string { return n.name(n.id(word)) })
}

func (n stableNames) eachWord(text string, stable func(string) string) string {
	if n.Chart == "" {
		return text
	}
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = stable(word)
	}
	return strings.Join(words, " ")
}

func (n stableNames) name(name string) string {
	name = "-" + probe.ReplaceAllString(name, n.Chart) + "-"
	for _, variable := range []string{n.Name + "-" + n.Chart, n.Name, n.Chart} {
		name = strings.Replace(name, "-"+variable+"-", "-", 1)
	}
	return strings.Trim(name, "-")
}

func nameOf(object manifest.Object) string {
	return cmp.Or(object.Name(), manifest.Text(object.Body, "metadata", "generateName"))
}
