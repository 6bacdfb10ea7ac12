package program

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// offline keeps `go list` from downloading or running anything, and has it choose the files that a pod would run.
var offline = []string{
	"GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOVCS=*:off", "GOTOOLCHAIN=local",
	"GOPACKAGESDRIVER=off", "CGO_ENABLED=0", "GOOS=linux",
}

const listed = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule

// list gives the packages in and below a folder, with their imports. It compiles nothing.
func list(ctx context.Context, folder string) ([]*packages.Package, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("reading Go takes the go command, which is not on PATH")
	}
	config := &packages.Config{Context: ctx, Mode: listed, Dir: folder, Env: append(os.Environ(), offline...), BuildFlags: []string{"-buildvcs=false"}}
	found, err := packages.Load(config, "./...")
	if err != nil {
		_, said, _ := strings.Cut(err.Error(), "stderr: ")
		return nil, listingFault(firstLine(said, err.Error()))
	}
	if len(found) == 0 {
		return nil, errors.New("no Go package; name the folder that holds go.mod, or a main package in it")
	}
	return found, nil
}

func firstLine(texts ...string) string {
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "go: downloading") {
			return line
		}
	}
	return ""
}

// SeveralMainsError says that a folder holds more than one program that talks to Kubernetes.
type SeveralMainsError struct{ Folders []string }

func (e *SeveralMainsError) Error() string {
	return "several main packages use Kubernetes; name one of " + strings.Join(e.Folders, ", ")
}

// chooseRoots gives the folder's own main package, else the only one below it that uses Kubernetes.
// A library is its own root.
func chooseRoots(folder string, found []*packages.Package, usesClient map[*packages.Package]bool) ([]*packages.Package, error) {
	var mains, clients []*packages.Package
	var folders []string
	for _, pkg := range found {
		if pkg.Name != "main" {
			continue
		}
		if pkg.Dir == folder {
			return []*packages.Package{pkg}, nil
		}
		if mains = append(mains, pkg); usesClient[pkg] {
			below, _ := filepath.Rel(folder, pkg.Dir)
			clients, folders = append(clients, pkg), append(folders, below)
		}
	}
	switch {
	case len(clients) > 1:
		return nil, &SeveralMainsError{slices.Sorted(slices.Values(folders))}
	case len(clients) == 1:
		return clients, nil
	case len(mains) > 0:
		return mains, nil
	default:
		return found, nil
	}
}

// clientUsers marks the packages that import a Kubernetes client, directly or not.
func clientUsers(found []*packages.Package) map[*packages.Package]bool {
	uses := map[*packages.Package]bool{}
	for pkg := range packages.Postorder(found) {
		uses[pkg] = within(pkg.ID, ClientGo) || within(pkg.ID, ControllerRuntime)
		for _, imported := range pkg.Imports {
			uses[pkg] = uses[pkg] || uses[imported]
		}
	}
	return uses
}

// listingError gives the first fault that keeps a package from being read.
func listingError(roots []*packages.Package) error {
	for pkg := range packages.Postorder(roots) {
		for _, fault := range pkg.Errors {
			// What only cgo builds is no Kubernetes client.
			if !strings.Contains(fault.Msg, "build constraints exclude all Go files") {
				return listingFault(strings.TrimPrefix(fault.Pos+": "+firstLine(fault.Msg), ": "))
			}
		}
	}
	return nil
}

func listingFault(said string) error {
	switch {
	case strings.Contains(said, "GOPROXY=off"):
		return errors.New("a module is not on this machine, and downloads are off; run `go mod download` first")
	case strings.Contains(said, "updates to go.mod needed"):
		return errors.New("go.mod is out of date; run `go mod tidy` first")
	default:
		return errors.New("go list: " + said)
	}
}

func within(path, module string) bool { return path == module || strings.HasPrefix(path, module+"/") }
