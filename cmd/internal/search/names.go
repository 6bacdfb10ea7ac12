package search

import (
	"crypto/sha256"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/source/chart"
)

// ProbePrefix marks every name that the search makes up. Three letters follow.
const ProbePrefix = "probe-"

// What the name of a key says about its value.
var (
	namespaceKey = regexp.MustCompile(`(?i)namespaces?(override|list|name)?$|namespaces?towatch$`)
	nameKey      = regexp.MustCompile(`(?i)name(override)?$|(prefix|suffix|account)$`)
	// identityKey names what roles refer to, wherever it is read.
	identityKey    = regexp.MustCompile(`(?i)(^|\.)(full)?nameoverride$|account(\.?name(override)?)?$|(lease|lock|election)[\w.]*(name|id)$`)
	releaseNameKey = regexp.MustCompile(`(?i)^(full)?nameoverride$`)
	switchKey      = regexp.MustCompile(`^(enable|disable|create|use|is|allow|skip|watch)|(Enabled?|Disabled?|Only|Mode|Scoped?)$|^namespaced$`)
	accessKey      = regexp.MustCompile(`(?i)account|role|rbac`)
	negativeKey    = regexp.MustCompile(`^(disable|skip|ignore|exclude|no[A-Z])|Disabled?$`)
	replicasKey    = regexp.MustCompile(`(?i)replica(s|count)$`)
	// optionsKey names the lists and mappings that are handed to a program.
	optionsKey = regexp.MustCompile(`(?i)(args|arguments|flags|gates|features|config|configuration|options|controllers|collectors|sources|providers)$`)
	// idleKey names the settings of a pod that no request to the API server depends on.
	idleKey = regexp.MustCompile(`(?i)securitycontext|(liveness|readiness|startup)probe|(pull|dns|restart)policy$|strategy|affinity|` +
		`tolerations|topologyspread|log(ging|s)?\.?(\w+\.)?(level|format)$|hostusers$|shareprocessnamespace$`)
	// foreignKey names an object that the user brings.
	foreignKey      = regexp.MustCompile(`(?i)existing|pullsecret`)
	secretKey       = regexp.MustCompile(`(?i)(password|passwd|secret|token|key|credentials?|cert)$`)
	systemNamespace = regexp.MustCompile(`^(kube-system|kube-public|openshift-.*)$`)
)

// probeFor makes a name that is valid for any object, and differs from key to key.
func probeFor(path chart.Path) string {
	const consonants = "bcdfghjklmnpqrstvwxz"
	hash, name := sha256.Sum256([]byte(path.String())), []byte(ProbePrefix)
	for _, number := range hash[:3] {
		name = append(name, consonants[int(number)%len(consonants)])
	}
	if accessKey.MatchString(path.String()) && !namespaceKey.MatchString(path[len(path)-1]) {
		// Helm runs hooks of one weight in the order of their names, and a made-up name should not break that.
		return "a-" + string(name)
	}
	return string(name)
}

func holdsSecret(s setting) bool {
	text, isText := s.value.(string)
	return isText && text != "" && secretKey.MatchString(s.name())
}

func (s setting) turnsOff() bool {
	on, isSwitch := s.value.(bool)
	return isSwitch && on == negativeKey.MatchString(s.name())
}

// withholdsToken marks a setting whose faults are the user's own.
func (s setting) withholdsToken() bool {
	return s.value == false && strings.Contains(strings.ToLower(s.name()), "automount")
}

// namesImage marks a setting that would put another program in the pod.
func (s setting) namesImage() bool { return imageKey.MatchString(s.path.String()) }

var imageKey = regexp.MustCompile(`(?i)image(\.|$|tag|name|repo|registry)|(^|\.)(repository|tag)$`)

// isCosmetic marks what every template reads for its labels, and that seldom changes more.
func isCosmetic(path chart.Path) bool { return cosmeticKey.MatchString(path.String()) }

var cosmeticKey = regexp.MustCompile(`(?i)labels?\b|annotations?\b|pullsecret`)
