package terraform

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/shell/awscli"
	"scopecheck/cmd/internal/shell/script"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

// scriptFacts describes the command of a provisioner, or of a container in an ECS task definition.
type scriptFacts struct {
	place
	// Name is such as "container bootstrap" or "provisioner local-exec".
	Name string `json:"name"`
	// Whole is false when an unknown value starts a line, and so may be code rather than a word.
	Whole bool   `json:"whole"`
	Image string `json:"image"`
	// Role is the task's role, where this configuration defines it.
	Role     string        `json:"role"`
	Problems []problem     `json:"problems,omitempty"`
	Calls    []awscli.Call `json:"calls,omitempty"`
	// Awaits lists the add-ons that it waits for or asks about, and Deploys says that it installs workloads.
	Awaits  []awaited `json:"awaits,omitempty"`
	Deploys bool      `json:"deploys"`
}

type problem struct {
	Kind      script.ProblemKind `json:"kind"`
	Shell     string             `json:"shell"`
	Text      string             `json:"text"`
	InBusyBox bool               `json:"inBusyBox"`
	Line      int                `json:"line"`
}

type awaited struct {
	Name string `json:"name"`
	Line int    `json:"line"`
}

func (g gatherer) scripts() []scriptFacts {
	var found []scriptFacts
	for _, each := range g.Resources {
		for _, provisioner := range config.AsList(each.Values["provisioner"]) {
			if args := provisionerCommand(provisioner); len(args) > 0 {
				variables := map[string]string{}
				for name, value := range manifest.Table(provisioner, "environment") {
					variables[name] = forShell(manifest.Text(value))
				}
				found = append(found, g.follow(each, "provisioner "+manifest.Text(provisioner, "label"), args, variables))
			}
		}
	}
	for _, task := range g.byType["aws_ecs_task_definition"] {
		found = append(found, g.taskScripts(task)...)
	}
	return found
}

func provisionerCommand(provisioner any) []string {
	commands := slices.Concat(texts(manifest.Field(provisioner, "command")), texts(manifest.Field(provisioner, "inline")))
	if len(commands) == 0 {
		return nil
	}
	interpreter := texts(manifest.Field(provisioner, "interpreter"))
	switch {
	case len(interpreter) > 0:
	case manifest.Text(provisioner, "label") == "remote-exec" && strings.HasPrefix(commands[0], "#!"):
		interpreter = append(strings.Fields(commands[0][2:]), "-c")
	default:
		interpreter = []string{"/bin/sh", "-c"}
	}
	return append(interpreter, strings.Join(commands, "\n"))
}

func (g gatherer) taskScripts(task config.Resource) []scriptFacts {
	var containers []any
	if json.Unmarshal([]byte(manifest.Text(task.Values, "container_definitions")), &containers) != nil {
		g.notChecked(task, "its container_definitions are not known before apply")
	}
	var found []scriptFacts
	for _, container := range containers {
		args := slices.Concat(texts(manifest.Field(container, "entryPoint")), texts(manifest.Field(container, "command")))
		if len(args) == 0 {
			continue
		}
		variables := map[string]string{}
		for _, entry := range manifest.List(container, "environment") {
			variables[manifest.Text(entry, "name")] = forShell(manifest.Text(entry, "value"))
		}
		made := g.follow(task, "container "+manifest.Text(container, "name"), args, variables)
		made.Image = manifest.Text(container, "image")
		made.Role = g.findID(roleType, task.Values["task_role_arn"])
		found = append(found, made)
	}
	return found
}

var unknownCode = regexp.MustCompile(`(?m)^\s*` + script.Unknown)

func forShell(text string) string { return partial.Replace(text, script.Unknown) }

func fromShell(text string) string {
	return strings.NewReplacer(script.Unknown, partial.Placeholder, script.UnknownWords, partial.Placeholder).Replace(text)
}

func (g gatherer) follow(of config.Resource, name string, args []string, variables map[string]string) scriptFacts {
	made := scriptFacts{place: g.place(of), Name: name, Whole: !unknownCode.MatchString(forShell(args[len(args)-1]))}
	lineOf := lineFinder(of, args[len(args)-1])
	for i := range args {
		args[i] = forShell(args[i])
	}
	trace := script.Exec(args, script.Environment{Variables: variables})
	made.Calls = awscli.Calls(trace)
	for _, each := range trace.Problems {
		made.Problems = append(made.Problems, problem{each.Kind, each.Shell, fromShell(each.Text), each.InBusyBox, lineOf(each.Line)})
	}
	for _, each := range trace.Calls {
		switch program := each.Args[0]; {
		case program == "aws" && containsAny(each.Args, "addon-active", "describe-addon"):
			made.Awaits = append(made.Awaits, awaited{addonName(each.Args), lineOf(each.Line)})
		case program == "helm" && containsAny(each.Args, "install", "upgrade"):
			made.Deploys = true
		case program == "kubectl" && containsAny(each.Args, "apply", "create"):
			made.Deploys = true
			g.addManifests(fromShell(each.Stdin), of)
		}
	}
	return made
}

func containsAny(args []string, words ...string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(words, arg) })
}

// addonName returns the add-on that a call of the CLI asks about.
func addonName(args []string) string {
	_, after, _ := strings.Cut(strings.Join(args, " "), "--addon-name")
	name, _, _ := strings.Cut(strings.TrimLeft(after, "= "), " ")
	return fromShell(name)
}

// lineFinder maps a script's lines to the file's, where the script is written out in the resource.
func lineFinder(of config.Resource, text string) func(line int) int {
	lines := strings.Split(text, "\n")
	for offset, written := range lines {
		if written = strings.TrimSpace(written); written == "" || strings.HasPrefix(written, "#") {
			continue
		}
		start := of.Find(written, of.Line)
		if start == of.Line {
			continue // An interpolation changed this line.
		}
		return func(line int) int {
			if found := start - offset + line - 1; found > of.Line && found < of.Line+len(of.Source) {
				return found
			}
			return start
		}
	}
	return func(int) int { return of.Line }
}
