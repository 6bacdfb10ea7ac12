package project

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// Start is what an image passes to its program.
type Start struct {
	// always come first, and otherwise stand in for a container's args.
	always, otherwise []string
	// isCommand says that there is no entry point, so that a container's args start with the program.
	isCommand bool
	// isOfRoot says that the Dockerfile is the repository's main one.
	isOfRoot bool
}

// Args gives the arguments of a container that sets no command.
func (s Start) Args(given []string) []string {
	if len(given) == 0 {
		given = s.otherwise
	} else if s.isCommand {
		given = given[1:]
	}
	return slices.Concat(s.always, given)
}

var goreleaser = regexp.MustCompile(`^\.(?:goreleaser|ko)\.ya?ml$`)

// IsBuildFile reports whether a file of this name may say which program an image runs.
func IsBuildFile(name string) bool {
	return strings.Contains(name, "Dockerfile") || name == "Containerfile" || goreleaser.MatchString(name)
}

func (p *Project) readBuildFile(file string, mains []*Main) {
	// builds notes the name under which a path is built. A Dockerfile's context may be its folder or the root.
	builds := func(target, binary string) {
		if strings.HasSuffix(target, ".go") || strings.HasSuffix(target, "*") {
			target = path.Dir(target)
		}
		for _, context := range []string{filepath.Dir(file), p.Root} {
			if i := slices.IndexFunc(mains, func(main *Main) bool { return main.Folder == filepath.Join(context, target) }); i >= 0 {
				mains[i].builtAs = append(mains[i].builtAs, path.Base(binary))
				return
			}
		}
	}
	if goreleaser.MatchString(filepath.Base(file)) {
		var release struct {
			Builds []struct{ ID, Dir, Main, Binary string }
		}
		_ = yaml.Unmarshal([]byte(read(file)), &release)
		for _, build := range release.Builds {
			builds(path.Join(build.Dir, build.Main), cmp.Or(build.Binary, build.ID))
		}
		return
	}
	text := strings.ReplaceAll(read(file), "\\\n", " ")
	for _, command := range goBuild.FindAllString(text, -1) {
		if output, arguments := outputFlag.FindStringSubmatch(command), strings.Fields(command); output != nil {
			target := arguments[len(arguments)-1]
			if target == output[1] {
				target = "."
			}
			builds(target, output[1])
		}
	}
	readStart(text, mains, file == filepath.Join(p.Root, "Dockerfile"))
}

var (
	goBuild    = regexp.MustCompile(`go build [^\n&;]*`)
	outputFlag = regexp.MustCompile(` -o[ =]+(\S+)`)
	startLine  = regexp.MustCompile(`(?m)^(ENTRYPOINT|CMD|FROM)\s+(.*)`)
)

// readStart gives the program that a Dockerfile's last stage starts its arguments. A wrapper such as tini may come before it.
func readStart(dockerfile string, mains []*Main, isOfRoot bool) {
	last := lastStage(dockerfile)
	line := slices.Concat(last["ENTRYPOINT"], last["CMD"])
	for _, main := range mains {
		at := slices.IndexFunc(line, func(word string) bool {
			return main.name == path.Base(word) || slices.Contains(main.builtAs, path.Base(word))
		})
		if at < 0 || at > 0 && !wrapper.MatchString(path.Base(line[0])) || main.Start.isOfRoot {
			continue
		}
		if fixed := len(last["ENTRYPOINT"]); at < fixed {
			main.Start = Start{always: line[at+1 : fixed], otherwise: line[fixed:], isOfRoot: isOfRoot}
		} else {
			main.Start = Start{otherwise: line[at+1:], isCommand: true, isOfRoot: isOfRoot}
		}
	}
}

// lastStage gives the words of ENTRYPOINT and CMD, which a stage takes over from the one that it starts from.
func lastStage(dockerfile string) map[string][]string {
	stages, stage := map[string]map[string][]string{}, map[string][]string{}
	for _, line := range startLine.FindAllStringSubmatch(dockerfile, -1) {
		var words []string
		if json.Unmarshal([]byte(line[2]), &words) != nil {
			words = strings.Fields(line[2])
		}
		if line[1] != "FROM" {
			stage[line[1]] = words
			continue
		}
		stage = map[string][]string{}
		for _, word := range words {
			maps.Copy(stage, stages[word])
		}
		if len(words) > 2 {
			stages[words[len(words)-1]] = stage
		}
	}
	return stage
}
