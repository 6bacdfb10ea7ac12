package search

// Given is one of the user's own settings.
type Given struct {
	// Flag sets it. Where its value may be a secret, it is only the key.
	Flag string
	// Without holds the user's other values.
	Without map[string]any
}

// EachGiven takes the user's values apart into their settings.
func EachGiven(values map[string]any) []Given {
	all := settingsOf(values, nil)
	given := make([]Given, len(all))
	for i, one := range all {
		given[i] = Given{Flag: one.path.String(), Without: all.without(one).values()}
		if _, isList := one.value.([]any); !isList && !holdsSecret(one) {
			given[i].Flag = one.flag()
		}
	}
	return given
}
