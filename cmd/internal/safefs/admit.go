package safefs

import (
	"fmt"
	"os"

	"scopecheck/cmd/internal/model/document"
)

// Around gives what bounds the links and paths found in a folder: its working tree. Where there is none,
// the working directory stands for it, or else the folder itself.
func Around(folder string) Checkout {
	resolved, _ := Real(folder)
	if tree, found := Find(resolved); found {
		return tree
	}
	if here := (Checkout{Root: "."}); here.Holds(folder) {
		return here
	}
	return Checkout{Root: folder}
}

// Admit refuses a file or folder that was found, not named by the user, if a link leads it outside
// or if reading it might never end.
func (c Checkout) Admit(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return document.FileError(path, err)
	case !c.Holds(path):
		return fmt.Errorf("%s: the link leads %w", path, ErrOutside)
	case !info.IsDir() && !info.Mode().IsRegular():
		return document.FileError(path, document.ErrIrregular)
	default:
		return nil
	}
}
