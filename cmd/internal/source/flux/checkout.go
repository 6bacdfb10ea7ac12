package flux

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
)

// bootstrapName is that of the source that `flux bootstrap` makes.
const bootstrapName = "flux-system"

// ownFolder finds in this checkout the source from which Flux was started, where the input does not define it or
// only a FluxInstance does. An artifact is often built from one folder, which the paths that are asked of it give away.
func (e *expansion) ownFolder(at key) (safefs.Checkout, bool) {
	_, isDefined := e.find(at)
	_, isSynced := e.synced[at]
	switch home := e.finder.Home; {
	case isDefined, !isSynced && at.name != bootstrapName:
		return home, false
	case !isSynced && at.kind == gitKind:
		return home, true
	}
	for _, u := range e.usersOf(at) {
		for _, root := range e.foldersAbove(u.File) {
			if u.folder() != "." && hasFolder(root, u.folder()) {
				return root, true
			}
		}
	}
	return safefs.Checkout{}, false
}

// foldersAbove gives the checkout, and then the folders in it that lead down to a file.
func (e *expansion) foldersAbove(file string) []safefs.Checkout {
	home := e.finder.Home
	folders := []safefs.Checkout{home}
	folder, _ := safefs.Real(filepath.Dir(file))
	for ; home.Holds(filepath.Dir(folder)) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		folders = slices.Insert(folders, 1, safefs.Checkout{Root: safefs.Like(home.Root, folder)})
	}
	return folders
}

// isCheckout knows this repository in a fork or a copy without remotes: its source deploys the file that defines it.
func (e *expansion) isCheckout(at key, source manifest.Object) bool {
	return at.kind == gitKind && at.name == bootstrapName && slices.ContainsFunc(e.usersOf(at), func(u *unit) bool {
		return u.parent == nil && deploysFile(u.declaration, source.File)
	})
}

// isAnotherBranch reports whether a source of this repository asks for a revision that has none of these folders.
// A folder that the main branch lacks is a fault, which an older copy must not hide.
func (e *expansion) isAnotherBranch(at key, source manifest.Object) bool {
	isMain := at.name == bootstrapName || slices.Contains([]string{"main", "master"}, path.Base(remoteOf(source).Version))
	users := e.usersOf(at)
	return !isMain && len(users) > 0 && !slices.ContainsFunc(users, func(u *unit) bool { return hasFolder(e.finder.Home, u.folder()) })
}

// usersOf gives the Kustomizations that are built from a source.
func (e *expansion) usersOf(source key) []*unit {
	return slices.DeleteFunc(slices.Clone(e.units), func(u *unit) bool { return u.reference(u.spec["sourceRef"]) != source })
}

// folder is a Kustomization's path in its source.
func (u *unit) folder() string { return path.Join(".", manifest.Text(u.spec, "path")) }

func hasFolder(checkout safefs.Checkout, name string) bool {
	folder, err := checkout.Join(name)
	info, statErr := os.Stat(folder)
	return err == nil && statErr == nil && info.IsDir()
}
