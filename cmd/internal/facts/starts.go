package facts

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/shell/script"
)

// start is how a container's command starts one program, from behind a shell or a wrapper.
type start struct {
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
	// Env holds the variables that differ from the container's, with null for one that was unset.
	Env       map[string]*string `json:"env,omitempty"`
	HiddenEnv bool               `json:"hiddenEnv,omitempty"`
	// Open says that it may be given other arguments than these.
	Open bool `json:"open,omitempty"`
}

var (
	unknownStart = start{Command: script.Unknown, Arguments: []string{}}
	// ownNames keeps a pod's or node's name apart from the unknown text that may configure a program.
	ownNames = strings.NewReplacer(script.UnknownName, "<own name>")
)

// startsDirectly reports whether the container's own fields say all that a trace does.
func startsDirectly(container any, trace script.Trace) bool {
	written := slices.Concat(texts(container, "command"), texts(container, "args"))
	return len(trace.Calls) == 1 && trace.Calls[0].Line == 0 && len(trace.Calls[0].Args) == len(written)
}

// starts gives the last call of each program in a trace, in the order of those calls.
func starts(trace script.Trace, inherited map[string]string) []start {
	if trace.Truncated || slices.ContainsFunc(trace.Problems, script.Problem.HidesCalls) {
		return []start{unknownStart}
	}
	all := []start{}
	seen := map[string]bool{}
	for _, call := range slices.Backward(trace.Calls) {
		if name := call.Args[0]; !seen[name] {
			seen[name] = true
			all = append(all, startOf(call, trace, inherited))
		}
	}
	slices.Reverse(all)
	return all
}

func startOf(call script.Call, trace script.Trace, inherited map[string]string) start {
	if call.Secret || !script.Known(call.Args[0]) {
		return unknownStart
	}
	variables, complete := call.Environ()
	started := start{Command: call.Args[0], Arguments: []string{}, Env: changes(inherited, variables), HiddenEnv: !complete}
	for _, argument := range call.Args[1:] {
		started.Arguments = append(started.Arguments, ownNames.Replace(argument))
		started.Open = started.Open || strings.Contains(argument, script.UnknownWords)
	}
	started.Open = started.Open || call.Conditional && slices.ContainsFunc(trace.Calls, func(other script.Call) bool {
		return other.Args[0] == call.Args[0] && !slices.Equal(other.Args, call.Args)
	})
	return started
}

func changes(before, after map[string]string) map[string]*string {
	changed := map[string]*string{}
	for name := range before {
		if _, kept := after[name]; !kept {
			changed[name] = nil
		}
	}
	for name, text := range after {
		if old, found := before[name]; !found || old != text {
			changed[name] = new(ownNames.Replace(text))
		}
	}
	return changed
}
