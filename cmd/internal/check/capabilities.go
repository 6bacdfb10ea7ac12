package check

import (
	"slices"
	"strings"
)

// probedGroups lists the API groups about which a chart's templates ask .Capabilities.APIVersions.
func probedGroups(texts []string) []string {
	var groups []string
	for _, text := range texts {
		for _, rest := range strings.Split(text, `APIVersions.Has "`)[1:] {
			if end := strings.IndexAny(rest, `/"`); end > 0 && !slices.Contains(groups, rest[:end]) {
				groups = append(groups, rest[:end])
			}
		}
	}
	return groups
}
