package check

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"scopecheck/cmd/internal/release"
	"scopecheck/cmd/internal/verdict"
)

// fingerprint identifies a finding across runs, whatever the release is called and wherever it is installed.
func fingerprint(rel release.Release, finding verdict.Finding) string {
	parts := []string{finding.Rule, stableID(rel, finding.Object), finding.Key}
	if permission := finding.Permission; permission != nil && permission.APIGroup != nil {
		parts = append(parts, *permission.APIGroup, permission.Resource)
	} else if permission != nil {
		parts = append(parts, permission.NonResourceURL)
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// stableID takes the namespace and the release's and chart's names out of the id of a chart's object.
func stableID(rel release.Release, id string) string {
	parts := strings.SplitN(id, "/", 3)
	if rel.Chart == "" || len(parts) < 3 {
		return id
	}
	name := "-" + parts[2] + "-"
	for _, variable := range []string{rel.Name, rel.Chart} {
		name = strings.Replace(name, "-"+variable+"-", "-", 1)
	}
	return parts[0] + "/" + strings.Trim(name, "-")
}
