package chart

// HelmVersion is a major version of Helm. The zero value stands for none chosen, and follows Helm 3.
type HelmVersion int

// The versions.
const (
	Helm3 HelmVersion = 3
	Helm4 HelmVersion = 4
)
