// Package suggest finds the word that a user probably meant.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Hint gives ` (did you mean "x"?)` for the known word nearest to a wrong one, or "" when none is near.
func Hint(wrong string, known []string) string {
	best, limit := "", max(2, len(wrong)/3)+1
	for _, word := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(wrong), strings.ToLower(word)); distance < limit {
			best, limit = word, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}
