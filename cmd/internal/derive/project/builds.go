package project

import (
	"cmp"
	"encoding/json"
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
	// isOfRoot says that the Dockerfile is the repository's main one.
	isOfRoot bool
}

// Args gives the arguments of a container that sets no command.
func (s Start) Args(given []string) []string {
	if len(given) == 0 {
		given = s.otherwise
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

// readStart gives the program that a Dockerfile's last stage starts its arguments.
func readStart(dockerfile string, mains []*Main, isOfRoot bool) {
	lines := map[string][]string{}
	for _, line := range startLine.FindAllStringSubmatch(dockerfile, -1) {
		var arguments []string
		if _ = json.Unmarshal([]byte(line[2]), &arguments); line[1] == "FROM" {
			clear(lines)
		}
		lines[line[1]] = arguments
	}
	line, start := lines["ENTRYPOINT"], Start{otherwise: lines["CMD"], isOfRoot: isOfRoot}
	if len(line) == 0 {
		line, start.otherwise = lines["CMD"], nil
	}
	if len(line) == 0 {
		return
	}
	start.always = line[1:]
	for _, main := range mains {
		if binary := path.Base(line[0]); (main.name == binary || slices.Contains(main.builtAs, binary)) && !main.Start.isOfRoot {
			main.Start = start
		}
	}
}
