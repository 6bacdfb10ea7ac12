package kinds

// IsGroup reports whether Kubernetes has, or had, an API group.
func IsGroup(group string) bool {
	_, found := find(func(k Kind) bool { return k.Group == group })
	return found
}
