package history

import (
	"context"
	"path/filepath"
	"strings"
)

// Changed gives the absolute paths of the files that differ in the working tree, with new and deleted ones.
// It compares with the commit at which HEAD branched off, as a pull request does, where the history reaches that far.
func (r Revision) Changed(ctx context.Context) ([]string, error) {
	base := r.commit
	if common, err := r.git(ctx, "merge-base", r.commit, "HEAD"); err == nil {
		base = strings.TrimSpace(common)
	}
	tracked, err := r.git(ctx, "diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", base, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := r.git(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	var files []string
	for name := range strings.FieldsFuncSeq(tracked+untracked, func(letter rune) bool { return letter == 0 }) {
		files = append(files, filepath.Join(r.Root, filepath.FromSlash(name)))
	}
	return files, err
}
