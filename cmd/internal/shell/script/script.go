package script

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// The markers mean nothing to a shell or to YAML, so they can stand in the text of a script or a manifest.
const (
	// Unknown stands for text that is only known at run time.
	Unknown = "‹unknown›"
	// UnknownWords stands for any number of arguments, flags among them.
	UnknownWords = "‹unknown…›"
	// UnknownName stands for what the cluster calls a pod or its node. Unlike other unknown text, it configures nothing.
	UnknownName = "‹unknown-name›"

	markerStart = "‹unknown"
)

// Known reports whether all of the text is known.
func Known(text string) bool { return !strings.Contains(text, markerStart) }

// Source is the text of a script.
type Source struct {
	// File is empty for a script that is given as an argument.
	File string
	Text string
	// Shell is the program that runs it, such as sh or bash. Without one, its #! line decides, or else bash.
	Shell string
	// Secret marks text that must not be quoted.
	Secret bool

	// linesBefore places a string that a script passes to eval or to another shell.
	linesBefore int
	// predicted marks text that a script puts together, whose faults may be those of the prediction.
	predicted bool
}

// File is a file that a script can read.
type File struct {
	Text string
	// Secret text can be run or applied, but never becomes part of an argument.
	Secret bool

	// predicted marks a file that the script wrote.
	predicted bool
}

// Environment is what a script starts with.
type Environment struct {
	Variables map[string]string
	// Complete says that a variable which is not listed is unset, rather than unknown.
	Complete bool
	// Files are keyed by absolute path.
	Files map[string]File
	Dir   string
	// Output, if set, predicts what a program prints.
	Output func(Call) string
}

// Trace is what a script may do.
type Trace struct {
	// Calls are in the order in which the script makes them. Built-ins and functions are not among them.
	Calls    []Call
	Problems []Problem
	// Truncated says that the script was too involved to follow to its end.
	Truncated bool
}

// Call is one run of a program.
type Call struct {
	// Args starts with the program's base name.
	Args  []string
	Stdin string
	File  string
	// Line counts from 1, and is 0 for a command that no script holds.
	Line int
	// Tolerated says that the script means to go on when the call fails.
	Tolerated bool
	// Secret says that the call stands in a script that must not be quoted.
	Secret bool
	// Conditional says that the call stands on one way of a condition, or that another way has left early.
	Conditional bool
	// Unread says that the program is a script which is not among the files.
	Unread bool

	state state
}

// Run follows a script.
func Run(source Source, environment Environment) Trace {
	in := newInterpreter(environment)
	in.shell(source, []string{UnknownWords})
	return in.trace
}

// Exec follows a command as a container starts it: a program, a shell or a script among the files.
func Exec(args []string, environment Environment) Trace {
	in := newInterpreter(environment)
	in.program(args)
	return in.trace
}

// CallsOf gives the calls of one program.
func (t Trace) CallsOf(program string) []Call {
	return slices.DeleteFunc(slices.Clone(t.Calls), func(call Call) bool { return call.Args[0] != program })
}

// Getenv gives a variable of the call's environment, or "" if nothing set it.
func (c Call) Getenv(name string) string {
	if !c.state.exported[name] {
		return ""
	}
	return c.state.variables[name].first()
}

// Environ gives the call's environment, and whether that is all of it.
func (c Call) Environ() (variables map[string]string, complete bool) {
	variables = map[string]string{}
	for name, elements := range c.state.variables {
		if c.state.exported[name] && elements != nil {
			variables[name] = elements.first()
		}
	}
	return variables, !c.state.openEnded
}

// Read gives the file that the call finds at a path.
func (c Call) Read(name string) (File, bool) {
	file, found := c.state.files[c.state.resolve(name)]
	return file, found
}

// List gives the paths of the files in a folder, in order.
func (c Call) List(folder string, recursive bool) []string {
	folder = c.state.resolve(folder)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.state.files)), func(name string) bool {
		return path.Dir(name) != folder && (!recursive || !strings.HasPrefix(name, strings.TrimSuffix(folder, "/")+"/"))
	})
}
