package snapshot

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

// withholdValues empties every Secret, and each ConfigMap that no workload uses. Those in use hold scripts and configurations,
// which tell what a workload needs. A password that was also written outside its Secret is taken out there too.
func withholdValues(objects []object) {
	hide := passwordsIn(objects)
	used := map[[2]string]bool{}
	for _, o := range objects {
		for _, name := range configMapsIn(o["spec"], "") {
			used[[2]string{manifest.Text(o, "metadata", "namespace"), name}] = true
		}
	}
	for _, o := range objects {
		switch kind := manifest.Text(o, "kind"); {
		case kind == "Secret":
			emptySecret(o)
		case kind == "ConfigMap" && !used[[2]string{manifest.Text(o, "metadata", "namespace"), manifest.Text(o, "metadata", "name")}]:
			empty(o)
		}
		for key, encoded := range manifest.Table(o, "binaryData") {
			decoded, _ := base64.StdEncoding.DecodeString(manifest.Text(encoded))
			manifest.Table(o, "binaryData")[key] = base64.StdEncoding.EncodeToString([]byte(hide.Replace(string(decoded))))
		}
		redact(o, hide, false)
	}
}

func configMapsIn(value any, parentKey string) (names []string) {
	if name := manifest.Text(value, "name"); name != "" && strings.HasPrefix(parentKey, "configMap") {
		return []string{name}
	}
	for key, child := range manifest.Table(value) {
		names = append(names, configMapsIn(child, key)...)
	}
	for _, child := range manifest.List(value) {
		names = append(names, configMapsIn(child, "")...)
	}
	return names
}

func emptySecret(secret object) {
	// An ApplicationSet's cluster generator reads the annotations of Argo CD's cluster Secrets, and these three keys.
	if manifest.Text(secret, "metadata", "labels", "argocd.argoproj.io/secret-type") == "cluster" {
		empty(secret, "name", "server", "project")
		return
	}
	dropAnnotations(secret, func(key string, _ any) bool { return !harmless.MatchString(key) })
	empty(secret)
}

// harmless matches the annotations of a Secret that say who owns, copies or fills it. Any other may hold its value.
var harmless = regexp.MustCompile(`^(kubernetes\.io/service-account\.name$|meta\.helm\.sh/|reflector\.|replicator\.|kubed\.)`)

func empty(o object, except ...string) {
	for _, field := range []string{"data", "binaryData"} {
		for key := range manifest.Table(o, field) {
			if !slices.Contains(except, key) {
				manifest.Table(o, field)[key] = ""
			}
		}
	}
	copyField(o, object{"metadata": object{"annotations": object{manifest.ValuesAnnotation: manifest.Withheld}}},
		[]string{"metadata", "annotations", manifest.ValuesAnnotation})
}

var passwordKey = regexp.MustCompile(`(?i)pass|pwd|secret|token|key|credential|auth|dsn`)

// passwordsIn hides the values of Secrets. Ordinary words, which user names and hosts often are, must stay where they stand.
func passwordsIn(objects []object) *strings.Replacer {
	const shortest, surelyNoWord, longest = 8, 24, 4096
	values, names := map[string]bool{}, map[string]bool{}
	for _, o := range objects {
		names[manifest.Text(o, "metadata", "name")] = true
		if manifest.Text(o, "kind") != "Secret" {
			continue
		}
		for key, encoded := range manifest.Table(o, "data") {
			decoded, _ := base64.StdEncoding.DecodeString(manifest.Text(encoded))
			value := strings.TrimSpace(string(decoded))
			isPublic := key == "server" || strings.HasSuffix(key, ".crt") || strings.HasPrefix(value, "arn:")
			if size := len(value); size <= longest && (size >= surelyNoWord && !isPublic || size >= shortest && passwordKey.MatchString(key)) {
				values[value] = true
			}
		}
	}
	var pairs []string
	// The longest comes first, so that no rest of it is left by one that starts alike.
	for _, value := range slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if !names[value] {
			for _, form := range []string{value, url.QueryEscape(value), url.PathEscape(value), base64.StdEncoding.EncodeToString([]byte(value))} {
				pairs = append(pairs, form, "REDACTED")
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

var (
	// identifying matches the fields by which objects find each other, which are left as they are.
	identifying = regexp.MustCompile(`^(apiVersion|kind|image|name|namespace|key|\w+Name|labels|\w*[sS]elector|rules|subjects|roleRef)$`)
	// freeText matches those below which people choose the keys too.
	freeText = regexp.MustCompile(`^(annotations|data|options|parameters|volumeAttributes)$`)
)

func redact(value any, hide *strings.Replacer, isFree bool) any {
	switch value := value.(type) {
	case string:
		return hide.Replace(value)
	case object:
		for key, child := range value {
			if isFree || !identifying.MatchString(key) {
				value[key] = redact(child, hide, isFree || freeText.MatchString(key))
			}
		}
	case []any:
		for i, child := range value {
			value[i] = redact(child, hide, isFree)
		}
	}
	return value
}
