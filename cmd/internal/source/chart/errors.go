package chart

import "errors"

var errNotAMapping = errors.New("values must be a mapping of keys to values")

// RefusalError says that the chart itself rejects the values: by fail, required, its schema or its kubeVersion.
type RefusalError struct {
	// Place is the file that refused, with the line where it is known.
	Place  string
	Reason string
	// Flags are the flags that would supply the values found missing, if that is the reason.
	Flags string
}

func (e *RefusalError) Error() string {
	if e.Flags == "" {
		return e.Place + ": " + e.Reason
	}
	return e.Place + ": " + e.Reason + "; pass " + e.Flags
}
