package manifest

import "strings"

// The annotations by which a snapshot says what it lacks, with their values.
const (
	OriginAnnotation = "scopecheck/origin"
	FromSnapshot     = "snapshot"

	ValuesAnnotation = "scopecheck/values"
	Withheld         = "withheld"
)

// WithholdsValues reports whether a Secret or ConfigMap comes from a snapshot that kept only its keys.
// Its values are unknown, not empty.
func (o Object) WithholdsValues() bool {
	return Text(o.Body, "metadata", "annotations", ValuesAnnotation) == Withheld
}

// UnlistedKinds gives, for the object that describes a snapshot, the kinds that could not be listed.
func (o Object) UnlistedKinds() []string {
	if Text(o.Body, "metadata", "annotations", OriginAnnotation) != FromSnapshot {
		return nil
	}
	return strings.Fields(Text(o.Body, "data", "unlisted"))
}
