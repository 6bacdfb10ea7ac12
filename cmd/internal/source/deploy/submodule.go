package deploy

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/safefs"
)

var submodulePath = regexp.MustCompile(`(?m)^\s*path\s*=\s*"?([^"\r\n]*[^"\s])`)

// NoteSubmodules records the empty git submodules that a folder of a repository holds or lies in.
// It reports whether the folder lies in one, so that there is nothing to read.
func (u *Unit) NoteSubmodules(repository safefs.Checkout, folder string) (isInside bool) {
	file, err := repository.Join(".gitmodules")
	if err != nil {
		return false
	}
	text, _ := document.ReadRegular(file)
	holds := func(outer, inner string) bool { return outer == "." || strings.HasPrefix(inner+"/", outer+"/") }
	for _, match := range submodulePath.FindAllStringSubmatch(string(text), -1) {
		submodule := path.Clean(match[1])
		if !filepath.IsLocal(submodule) || !holds(folder, submodule) && !holds(submodule, folder) {
			continue
		}
		if entries, _ := os.ReadDir(filepath.Join(repository.Root, submodule)); len(entries) == 0 {
			u.LeaveOut(NotFollowedError("the git submodule " + submodule + " is not checked out"))
			isInside = isInside || holds(submodule, folder)
		}
	}
	return isInside
}
