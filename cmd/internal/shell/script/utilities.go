package script

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// wrapper runs the command behind a program that only starts it, and reports whether the name is one.
func (in *interpreter) wrapper(name string, args []string) bool {
	switch name {
	case "env":
		in.subshell(func() {
			for args = skipOptions(args, "-u"); len(args) > 0 && in.assignText(args[0], true); {
				args = args[1:]
			}
			in.program(args)
		})
	case "timeout":
		args = skipOptions(args, "-s", "-k", "--signal", "--kill-after")
		in.program(args[min(1, len(args)):])
	case "gosu", "su-exec":
		in.program(args[min(1, len(args)):])
	case "command", "which", "type":
		if name == "command" && !strings.HasPrefix(value(args).first(), "-v") {
			in.program(skipOptions(args))
			break
		}
		in.print("/usr/bin/" + value(skipOptions(args)).first() + "\n")
		in.status = undecided
	case "nohup", "nice", "sudo", "time", "watch", "stdbuf", "setsid", "busybox", "tini", "tini-static", "dumb-init", "catatonit":
		in.program(skipOptions(args, "-n", "-u"))
	case "xargs":
		in.xargs(args)
	default:
		return false
	}
	return true
}

func (in *interpreter) xargs(args []string) {
	command := skipOptions(args, "-I", "-n", "-P", "-L", "-d", "-E", "-s")
	placeholder := ""
	for i, option := range args[:len(args)-len(command)] {
		switch {
		case option == "-I" && i+1 < len(args):
			placeholder = args[i+1]
		case option == "-i":
			placeholder = "{}"
		case strings.HasPrefix(option, "-I"):
			placeholder = option[2:]
		}
	}
	input := in.stdin
	if len(command) == 0 {
		in.print(strings.Join(strings.Fields(input), " ") + "\n")
		return
	}
	if placeholder == "" {
		in.program(slices.Concat(command, strings.Fields(input)))
		return
	}
	for line := range strings.Lines(input) {
		filled := make([]string, len(command))
		for i, word := range command {
			if filled[i] = Unknown; len(word)*len(line) <= textLimit {
				filled[i] = in.bounded(strings.ReplaceAll(word, placeholder, strings.TrimSpace(line)))
			}
		}
		in.program(filled)
	}
}

// utility stands in for the programs that carry names and manifests to a command, and reports whether the name is one.
func (in *interpreter) utility(name string, args []string) bool {
	operands := skipOptions(args)
	switch name {
	case "echo":
		in.print(echo(args))
	case "printf":
		in.printf(args)
	case "cat":
		if len(operands) == 0 {
			operands = []string{"-"}
		}
		for _, file := range operands {
			in.print(in.read(file))
		}
	case "tee":
		for _, file := range operands {
			in.save(file, in.stdin, slices.Contains(args, "-a"))
		}
		in.print(in.stdin)
	case "envsubst":
		in.print(os.Expand(in.stdin, func(variable string) string { return in.bounded(in.lookupText(variable)) }))
	case "dirname":
		in.print(path.Dir(value(operands).first()) + "\n")
	case "mktemp":
		in.print("/tmp/tmp." + strconv.Itoa(in.steps) + "\n")
	case "cp", "mv":
		in.copyFile(operands)
	case "sed":
		in.sed(args)
	case "grep", "sort", "uniq", "head", "tail":
		in.print(filterLines(in.stdin))
	default:
		return false
	}
	in.status = undecided
	if name == "echo" || name == "printf" {
		in.status = success
	}
	return true
}

func (in *interpreter) lookupText(name string) string {
	if elements := in.lookup(name); elements != nil {
		return elements.first()
	}
	return Unknown
}

func echo(args []string) string {
	options := ""
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && len(args[0]) > 1 && strings.Trim(args[0][1:], "neE") == "" {
		options, args = options+args[0], args[1:]
	}
	text := strings.Join(args, " ")
	if strings.Contains(options, "e") {
		text = escapes.Replace(text)
	}
	if strings.Contains(options, "n") {
		return text
	}
	return text + "\n"
}

func (in *interpreter) printf(args []string) {
	if len(args) > 1 && args[0] == "-v" {
		in.set(args[1], value{Unknown})
		return
	}
	format, args := escapes.Replace(value(args).first()), args[min(1, len(args)):]
	between := strings.Split(format, "%s")
	if strings.Contains(strings.Join(between, ""), "%") {
		in.print(Unknown)
		return
	}
	for again := true; again && in.spend(1); again = len(args) > 0 && len(between) > 1 {
		in.print(between[0])
		for _, text := range between[1:] {
			in.print(value(args).first() + text)
			args = args[min(1, len(args)):]
		}
	}
}

func (in *interpreter) copyFile(operands []string) {
	if len(operands) != 2 {
		return
	}
	file, found := in.files[in.resolve(operands[0])]
	if !found {
		file = File{Text: Unknown}
	}
	target := operands[1]
	if strings.HasSuffix(target, "/") || path.Ext(target) == "" && path.Ext(operands[0]) != "" {
		target = path.Join(target, path.Base(operands[0]))
	}
	in.write(target, file)
}

// filterLines keeps a list of unknown names of one kind, such as pod/‹unknown›. Of other input, anything may remain.
func filterLines(input string) string {
	if line := strings.TrimSpace(input); strings.HasSuffix(line, "/"+Unknown) && !strings.Contains(line, "\n") {
		return input
	}
	return Unknown
}

// sed fills placeholders in a template. After any other edit, the text is unknown.
func (in *interpreter) sed(args []string) {
	inPlace := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-i") })
	var edits, files []string
	for i, arg := range args {
		switch {
		case arg == "-e" || strings.HasPrefix(arg, "-i"):
		case len(edits) == 0 || args[i-1] == "-e" || strings.HasPrefix(arg, "-"):
			edits = append(edits, arg)
		default:
			files = append(files, arg)
		}
	}
	if len(files) == 0 {
		files = []string{"-"}
	}
	for _, file := range files {
		text := in.read(file)
		for _, edit := range edits {
			text = in.bounded(fillPlaceholder(text, edit))
		}
		if inPlace {
			in.save(file, text, false)
		} else {
			in.print(text)
		}
	}
}

var plainText = regexp.MustCompile(`^[^\\.*\[\]^$&;\n]+$`)

func fillPlaceholder(text, edit string) string {
	if len(edit) < 2 || edit[0] != 's' {
		return Unknown
	}
	parts := strings.Split(edit[2:], edit[1:2])
	if len(parts) != 3 || parts[2] != "g" && parts[2] != "" || !Known(parts[0]) || !plainText.MatchString(parts[0]) ||
		strings.ContainsAny(parts[1], `\&`) || strings.Count(text, parts[0])*len(parts[1]) > textLimit {
		return Unknown
	}
	if parts[2] == "g" {
		return strings.ReplaceAll(text, parts[0], parts[1])
	}
	var edited strings.Builder
	for line := range strings.Lines(text) {
		edited.WriteString(strings.Replace(line, parts[0], parts[1], 1))
	}
	return edited.String()
}
