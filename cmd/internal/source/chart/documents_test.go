package chart

import "testing"

func TestDocumentsAreTrimmedAndSortedOutAsInHelm(t *testing.T) {
	hook := func(name, events string) string {
		return configMap(name) + "  annotations: {helm.sh/hook: '" + events + "'}\n---\n"
	}
	c := tree{"templates/a.yaml": "\n  " + configMap("indented") + "\t\n--- \n\n " + hook("old", "crd-install") +
		hook("mixed", "pre-install,later") + hook("known", "Pre-Install, test-success")}.load(t, Options{})
	if got, want := namesIn(t, c), "indented known"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	rendered, err := c.Render(t.Context(), nil)
	must(t, err)
	if _, line := rendered.Objects[1].Lines("metadata", "name"); line != 24 {
		t.Errorf("the last name is on line %d, want 24", line)
	}
}
