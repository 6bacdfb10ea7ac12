package script

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// builtin runs one of the shell's own commands, and reports whether the name is one.
func (in *interpreter) builtin(name string, args []string) bool {
	last := in.status
	in.status = success
	switch name {
	case ":", "true":
	case "false":
		in.status = failure
	case "test":
		in.status = in.test(args)
	case "[":
		in.status = in.test(args[:max(len(args)-1, 0)])
	case "break":
		in.leaveLoops(breaks, args)
	case "continue":
		in.leaveLoops(continues, args)
	case "return":
		in.status = exitStatus(args, last)
		in.depart(returns)
	case "exit":
		in.status = exitStatus(args, last)
		in.depart(exits)
	case "exec":
		if args = skipOptions(args, "-a"); len(args) > 0 {
			in.program(args)
			in.depart(exits)
		}
	case "eval":
		in.openEnded = in.openEnded || !Known(strings.Join(args, ""))
		in.include(in.inline(strings.Join(args, " "), in.source.Shell))
	case ".", "source":
		in.sourceFile(args)
	case "trap":
		if args = skipOptions(args); len(args) > 1 {
			in.traps = append(in.traps, in.inline(args[0], in.source.Shell))
		}
	default:
		return in.variableBuiltin(name, args)
	}
	return true
}

func (in *interpreter) variableBuiltin(name string, args []string) bool {
	switch name {
	case "cd", "pushd":
		in.dir = in.resolve(value(skipOptions(args)).first())
	case "set":
		in.setOptions(args)
	case "shift":
		in.shift(args)
	case "unset":
		for _, variable := range skipOptions(args) {
			in.set(variable, nil)
			in.exported = with(in.exported, variable, false)
		}
	case "alias":
		in.alias(args)
	case "read":
		in.readLine(args)
	case "getopts", "mapfile", "readarray":
		in.forget(args, value{Unknown})
	default:
		return false
	}
	return true
}

func exitStatus(args []string, last status) status {
	switch {
	case len(args) == 0:
		return last
	case Known(args[0]):
		return statusOf(args[0] == "0")
	default:
		return undecided
	}
}

func (in *interpreter) sourceFile(args []string) {
	source, found := in.open(value(args).first())
	if !found {
		in.openEnded = true
		in.status = undecided
		return
	}
	source.Shell = in.source.Shell
	in.catch(func() { in.include(source) }, returns)
}

func (in *interpreter) setOptions(args []string) {
	for i := 0; i < len(args); i++ {
		option := args[i]
		if option == "--" {
			in.params = args[i+1:]
			return
		}
		if strings.IndexAny(option, "-+") != 0 {
			in.params = args[i:]
			return
		}
		errexit, allexport := strings.Contains(option, "e"), strings.Contains(option, "a")
		if strings.Contains(option, "o") && i+1 < len(args) {
			i++
			errexit, allexport = errexit || args[i] == "errexit", allexport || args[i] == "allexport"
		}
		if allexport {
			in.exportsAll = option[0] == '-'
		}
		if errexit {
			in.lenient = option[0] == '+'
		}
	}
}

func (in *interpreter) shift(args []string) {
	count, err := strconv.Atoi(value(append(slices.Clone(args), "1")).first())
	count = min(max(count, 0), len(in.params))
	if err != nil || slices.Contains(in.params[:count], UnknownWords) {
		in.params = value{UnknownWords}
	} else {
		in.params = in.params[count:]
	}
}

func (in *interpreter) alias(args []string) {
	for _, definition := range args {
		name, text, _ := strings.Cut(definition, "=")
		body := parseOnce(parseKey{text + ` "$@"`, in.source.Shell}).statements
		// An alias that starts with its own name would call itself.
		if len(body) == 1 && !strings.HasPrefix(text+" ", name+" ") {
			in.functions = with(in.functions, name, function{body[0], in.inline(text, in.source.Shell)})
		}
	}
}

// readLine runs read. Input of one line is known, even if it stands for many, as in pod/‹unknown›.
func (in *interpreter) readLine(args []string) {
	names := skipOptions(args, "-d", "-n", "-p", "-t", "-u")
	line := strings.TrimSpace(in.stdin)
	isArray := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.HasSuffix(arg, "a") })
	fields := splitFields([]piece{{text: line, splits: true}}, in.separators())
	switch {
	case strings.Contains(line, "\n"):
		in.forget(names, value{Unknown})
	case isArray:
		in.forget(names, fields)
	case len(names) == 1:
		in.forget(names, value{line})
	case len(names) == len(fields), Known(line) && len(names) > len(fields):
		for i := range names {
			in.forget(names[i:i+1], value{value(fields[min(i, len(fields)):]).first()})
		}
	case Known(line) && len(names) > 0:
		// The last name takes the rest of the line.
		for i := range names[1:] {
			in.forget(names[i:i+1], value{fields[i]})
			line = strings.TrimLeft(line[strings.Index(line, fields[i])+len(fields[i]):], in.separators())
		}
		in.forget(names[len(names)-1:], value{line})
	default:
		in.forget(names, value{Unknown})
	}
}

func (in *interpreter) forget(names []string, elements value) {
	for _, name := range names {
		if syntax.ValidName(name) {
			in.set(name, elements)
		}
	}
	in.status = undecided
}

// skipOptions drops the options at the start of a command's arguments. Those named take a value.
func skipOptions(args []string, withValue ...string) []string {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		if args[0] == "--" {
			return args[1:]
		}
		if slices.Contains(withValue, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}
