package project

import (
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"scopecheck/cmd/internal/safefs"
)

// Project is the repository around a chart.
type Project struct {
	safefs.Checkout
	// names are what the repository and its modules are called.
	names []string
	// Folders are those that hold a Go module or a kubebuilder PROJECT file, and the root.
	Folders []string
	mains   func() []*Main
}

// Main is a main package.
type Main struct {
	Folder string
	// name is that of its folder, and builtAs those that build files give its binary.
	name    string
	builtAs []string
	// Start is how its image starts it, if a Dockerfile says so.
	Start Start
}

// mostModuleDepth bounds how deep a module is looked for, which every check pays for.
const mostModuleDepth = 3

var (
	moduleLine   = regexp.MustCompile(`(?m)^(?:module\s+|projectName:\s*|repo:\s*)"?([^\s"]+)`)
	majorVersion = regexp.MustCompile(`/v\d+$`)
	// aside names the folders whose programs are not deployed.
	aside = []string{"vendor", "node_modules", "testdata", "third_party", "hack", "tools", "scripts", "docs", "example", "examples", "samples", "test", "tests", "e2e"}
)

// Around gives the project in a checkout.
func Around(checkout safefs.Checkout) *Project {
	p := &Project{Checkout: checkout, Folders: []string{checkout.Root}}
	for _, remote := range checkout.Remotes {
		p.addName(remote)
	}
	p.walk(mostModuleDepth, func(file string) {
		if name := filepath.Base(file); name == "go.mod" || name == "PROJECT" {
			for _, line := range moduleLine.FindAllStringSubmatch(read(file), -1) {
				p.addName(line[1])
			}
			if !slices.Contains(p.Folders, filepath.Dir(file)) {
				p.Folders = append(p.Folders, filepath.Dir(file))
			}
		}
	})
	p.mains = sync.OnceValue(p.findMains)
	return p
}

// addName takes the last element of a path, with the one before it where that alone says too little.
func (p *Project) addName(address string) {
	address = strings.ToLower(majorVersion.ReplaceAllString(address, ""))
	name := path.Base(address)
	if isGeneric(name) {
		name = path.Base(path.Dir(address)) + "/" + name
	}
	p.names = append(p.names, name)
	// An owner's images need not repeat its name, as in acmedb/operator for acmedb/acme-operator.
	owner := path.Base(path.Dir(address))
	if first, rest, _ := strings.Cut(name, "-"); rest != "" && strings.HasPrefix(owner, first) {
		p.names = append(p.names, owner+"/"+rest)
	}
	slices.Sort(p.names)
	p.names = slices.Compact(p.names)
}

// walk visits the regular files of the project, down to a depth.
func (p *Project) walk(depth int, visit func(file string)) {
	root := filepath.Clean(p.Root) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		below, _ := filepath.Rel(root, file)
		switch {
		case err != nil || below == ".":
		case entry.Type().IsRegular():
			visit(file)
		case !entry.IsDir():
		case strings.Count(below, string(filepath.Separator)) >= depth || isAside(file):
			return fs.SkipDir
		}
		return nil //nolint:nilerr // A folder that cannot be read holds no match.
	})
}

func isAside(folder string) bool {
	name := filepath.Base(folder)
	_, err := os.Lstat(filepath.Join(folder, "Chart.yaml"))
	return name[0] == '.' || name[0] == '_' || slices.Contains(aside, name) || err == nil
}

// mostBytes bounds a file that is read to find a program.
const mostBytes = 1 << 20

func read(file string) string {
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > mostBytes {
		return ""
	}
	text, _ := os.ReadFile(file)
	return string(text)
}

const mostMainDepth = 8

func (p *Project) findMains() []*Main {
	var mains []*Main
	var buildFiles []string
	isLibrary := map[string]bool{}
	p.walk(mostMainDepth, func(file string) {
		folder, name := filepath.Dir(file), filepath.Base(file)
		switch {
		case IsBuildFile(name):
			buildFiles = append(buildFiles, file)
		case filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || isLibrary[folder]:
		case len(mains) > 0 && mains[len(mains)-1].Folder == folder || !isForLinux(folder, name):
		case packageOf(file) != "main":
			isLibrary[folder] = true
		case strings.Contains(read(file), "\nfunc main()") && !slices.ContainsFunc(mains, func(known *Main) bool { return known.Folder == folder }):
			mains = append(mains, &Main{Folder: folder, name: nameOf(folder)})
		}
	})
	for _, file := range buildFiles {
		p.readBuildFile(file, mains)
	}
	return mains
}

func isForLinux(folder, name string) bool {
	linux := build.Default
	linux.GOOS = "linux"
	matches, _ := linux.MatchFile(folder, name)
	return matches
}

func packageOf(file string) string {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.PackageClauseOnly)
	if err != nil {
		return ""
	}
	return parsed.Name.Name
}

// Identify gives the name of the program in a folder, and the address of its repository if that is known.
func Identify(folder string) (name, address string) {
	folder, _ = filepath.Abs(folder)
	if checkout, isCheckout := safefs.Find(folder); isCheckout && len(checkout.Remotes) > 0 {
		address = "https://" + checkout.Remotes[0]
	}
	return nameOf(folder), address
}

// nameOf gives the name of the program in a folder. One that is just called cmd has the name of what holds it.
func nameOf(folder string) string {
	if filepath.Base(folder) == "cmd" || filepath.Base(folder) == "main" {
		return nameOf(filepath.Dir(folder))
	}
	if module := moduleLine.FindStringSubmatch(read(filepath.Join(folder, "go.mod"))); module != nil {
		return strings.ToLower(path.Base(majorVersion.ReplaceAllString(module[1], "")))
	}
	return strings.ToLower(filepath.Base(folder))
}
