package script

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

var shells = []string{"sh", "bash", "ash", "dash", "ksh", "zsh"}

// shellOf gives the shell that a script's #! line names, "" for another interpreter, and the fallback without one.
func shellOf(text, fallback string) string {
	line, _, _ := strings.Cut(text, "\n")
	interpreter, found := strings.CutPrefix(line, "#!")
	if !found {
		return fallback
	}
	for word := range strings.FieldsSeq(interpreter) {
		if slices.Contains(shells, path.Base(word)) {
			return path.Base(word)
		}
	}
	return ""
}

// findScript finds a command among the files, by its path or in the usual folders.
func (in *interpreter) findScript(command string) (Source, bool) {
	if strings.Contains(command, "/") {
		return in.open(command)
	}
	for _, folder := range append(strings.Split(in.variables["PATH"].first(), ":"), "/usr/local/bin", "/usr/bin", "/bin") {
		if source, found := in.open(path.Join(folder, command)); found && folder != "" {
			return source, true
		}
	}
	return Source{}, false
}

func (in *interpreter) open(name string) (Source, bool) {
	file, found := in.files[in.resolve(name)]
	// A file of which nothing is known, such as a download, is no script to follow.
	return Source{File: in.resolve(name), Text: file.Text, Secret: file.Secret, predicted: file.predicted},
		found && strings.TrimSpace(file.Text) != Unknown
}

// inline gives the source for a string that the present command runs.
func (in *interpreter) inline(text, shell string) Source {
	return Source{File: in.source.File, Text: text, Shell: shell, Secret: in.source.Secret, linesBefore: max(in.line-1, 0), predicted: true}
}

// startShell reads a shell's own arguments: options, then a string after -c, a file, or else standard input.
func (in *interpreter) startShell(name string, args []string) {
	var letters strings.Builder
	for len(args) > 0 && (strings.HasPrefix(args[0], "-") || strings.HasPrefix(args[0], "+")) {
		option := args[0]
		args = args[1:]
		if !strings.HasPrefix(option, "--") {
			letters.WriteString(option)
			if strings.ContainsAny(option, "oO") && len(args) > 0 {
				args = args[1:]
			}
		}
	}
	switch options := letters.String(); {
	case strings.Contains(options, "n"):
		in.status = undecided
	case len(args) == 0 || strings.Contains(options, "s"):
		in.shell(in.inline(in.stdin, name), args)
	case strings.Contains(options, "c"):
		source := in.inline(args[0], name)
		source.predicted = in.source.predicted || in.line > 0 && !Known(args[0])
		in.shell(source, args[min(2, len(args)):])
	default:
		source, found := in.open(args[0])
		if !found {
			in.record(Call{Args: args, Unread: true})
			return
		}
		source.Shell = name
		in.shell(source, args[1:])
	}
}

// shell runs a script in a new process.
func (in *interpreter) shell(source Source, params []string) {
	source.Shell = cmp.Or(source.Shell, shellOf(source.Text, ""), "bash")
	traps := in.traps
	in.traps = nil
	calls := in.callsOf(func() {
		in.subshell(func() {
			in.params, in.stdin, in.lenient, in.exportsAll = params, Unknown, false, false
			in.dropUnexported()
			in.catch(func() { in.include(source) }, returns, exits)
			in.runTraps()
		})
	})
	in.traps = traps
	if in.lenient {
		in.tolerate(calls)
	}
}

// dropUnexported leaves the variables that a new process inherits.
func (in *interpreter) dropUnexported() {
	if in.spend(len(in.variables) / entriesPerStep) {
		in.variables = maps.Clone(in.variables)
		maps.DeleteFunc(in.variables, func(name string, _ value) bool { return !in.exported[name] })
	}
}

// runTraps runs the handlers that clean up after a script. Their failure does not undo its work.
func (in *interpreter) runTraps() {
	status := in.status
	in.live = true
	for _, handler := range in.traps {
		in.tolerate(in.callsOf(func() { in.subshell(func() { in.include(handler) }) }))
	}
	in.status = status
}

// include runs a script in the present shell.
func (in *interpreter) include(source Source) {
	if !in.spend(len(source.Text) / entriesPerStep) {
		return
	}
	parsed := parseOnce(parseKey{source.Text, source.Shell})
	for _, problem := range parsed.problems {
		if source.predicted {
			if !problem.HidesCalls() {
				continue
			}
			problem.Kind = Unparsed
		}
		problem.File, problem.Secret, problem.Line = source.File, source.Secret, problem.Line+source.linesBefore
		if !slices.Contains(in.trace.Problems, problem) {
			in.trace.Problems = append(in.trace.Problems, problem)
		}
	}
	outer, line, before := in.source, in.line, in.state
	in.source = source
	if source.Secret && !outer.Secret {
		in.catch(func() { in.statements(parsed.statements) }, returns, exits)
		in.hideSince(before)
	} else {
		in.statements(parsed.statements)
	}
	in.source, in.line = outer, line
}

// hideSince forgets what a secret script has set and printed, so that the script which ran it may still be quoted.
func (in *interpreter) hideSince(before state) {
	for name, elements := range in.variables {
		if !slices.Equal(elements, before.variables[name]) {
			in.set(name, value{unknownFor(name)})
		}
	}
	if in.stdout != before.stdout {
		in.stdout = before.stdout + Unknown
	}
}
