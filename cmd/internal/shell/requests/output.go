package requests

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"scopecheck/cmd/internal/shell/script"
)

// Output predicts enough of what kubectl prints to tell which objects the next command acts on.
func (c Client) Output(call script.Call) string {
	if call.Args[0] != "kubectl" && call.Args[0] != "oc" {
		return script.Unknown
	}
	scratch := c.newSession()
	command := scratch.command(call, kubectlFlags)
	format := command.value("output")
	if !slices.Contains([]string{"name", "yaml", "json"}, format) || command.isOpenEnded() {
		return script.Unknown
	}
	var targets []target
	switch {
	case command.word(0) == "create":
		targets = command.createdTargets()
	case command.word(0) == "get" || command.on("filename"):
		targets = command.targets(command.after(1))
	}
	if len(targets) == 0 || len(scratch.result.Unresolved) > 0 {
		return script.Unknown
	}
	var printed strings.Builder
	for _, t := range targets {
		for _, name := range t.each().names {
			if format == "name" {
				printed.WriteString(strings.TrimSuffix(t.kind.Resource+"."+t.kind.Group, ".") + "/" + name + "\n")
			} else {
				printed.WriteString(outline(t.each(), name))
			}
		}
	}
	return printed.String()
}

// outline gives a manifest that says which object it is, and what it grants. The unknown field keeps it from being taken as all there is.
func outline(t target, name string) string {
	metadata := map[string]string{"name": name}
	if t.namespace != "" {
		metadata["namespace"] = t.namespace
	}
	body := map[string]any{
		"apiVersion": strings.TrimPrefix(t.kind.Group+"/v1", "/"), "kind": cmp.Or(t.kind.Kind, t.kind.Resource),
		"metadata": metadata, "spec": script.Unknown,
	}
	for _, key := range []string{"rules", "aggregationRule", "roleRef"} {
		if value, found := t.body[key]; found {
			body[key] = value
		}
	}
	text, _ := json.Marshal(body)
	return "---\n" + string(text) + "\n"
}
