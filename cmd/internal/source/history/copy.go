package history

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/safefs"
)

// Copy is a folder with the files of a revision.
type Copy struct {
	// Root is its top, and original that of the working tree.
	Root, original string
}

// Copy writes the revision's files into a temporary folder, which the caller removes.
func (r Revision) Copy(ctx context.Context) (Copy, error) {
	holder, err := os.MkdirTemp("", "scopecheck-revision-*")
	if err == nil {
		holder, err = safefs.Real(holder)
	}
	if err != nil {
		return Copy{}, err
	}
	// A project without a remote is known by its folder's name.
	made := Copy{Root: filepath.Join(holder, "tree", filepath.Base(r.Root)), original: r.Root}
	r.environment = append(slices.Clip(r.environment), "GIT_INDEX_FILE="+filepath.Join(holder, "index"))
	if _, err = r.git(ctx, "read-tree", r.commit); err == nil {
		_, err = r.git(ctx, "checkout-index", "--all", "--prefix="+filepath.ToSlash(made.Root)+"/")
	}
	// With this, links stay inside the copy, and an Application that names the repository finds it.
	var config []byte
	for i, address := range r.remotes {
		config = fmt.Appendf(config, "[remote \"%d\"]\nurl = %s\n", i, address)
	}
	if err = errors.Join(err, safefs.WriteWhole(filepath.Join(made.Root, ".git", "config"), config, 0o644)); err != nil {
		made.Remove()
	}
	return made, err
}

// Remove deletes the copy.
func (c Copy) Remove() { _ = os.RemoveAll(filepath.Dir(filepath.Dir(c.Root))) }

// Original gives the place in the working tree of a path in the copy.
func (c Copy) Original(path string) string {
	inside, _ := filepath.Rel(c.Root, path)
	return filepath.Join(c.original, inside)
}

// Find gives the place in the copy of a path of the working tree, and whether the revision has it.
// Where it does not, it gives the path itself.
func (c Copy) Find(path string) (string, bool) {
	resolved, _ := safefs.Real(path)
	inside, err := filepath.Rel(c.original, resolved)
	if err != nil || !filepath.IsLocal(inside) {
		return path, false
	}
	found := filepath.Join(c.Root, inside)
	if (safefs.Checkout{Root: c.Root}).Admit(found) != nil {
		return path, false
	}
	return found, true
}
