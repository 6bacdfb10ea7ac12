package chart

import (
	"regexp"
	"strings"
)

var secretKey = regexp.MustCompile(`(?i)(pass|password|passwd|secret|token|key|credentials?|cert)$`)

// withoutSecrets hides, in a chart's own message, the values whose keys suggest a secret.
func withoutSecrets(message string, values map[string]any) string {
	// Anything shorter is too often a part of an ordinary word.
	const shortest = 5
	for key, value := range values {
		switch value := value.(type) {
		case map[string]any:
			message = withoutSecrets(message, value)
		case string:
			if len(value) >= shortest && value != key && strings.Contains(message, value) && secretKey.MatchString(key) {
				message = strings.ReplaceAll(message, value, "…")
			}
		}
	}
	return message
}
