package source

import (
	"path/filepath"

	"scopecheck/cmd/internal/safefs"
)

// SettingsElsewhere gives the settings of a path that lies outside the working directory, as another version of a
// project does: the nearest above it in its repository, short of the folders that hold the working directory too. Or "".
func SettingsElsewhere(path string) string {
	checkout, isCheckout := safefs.Find(path)
	for folder := filepath.Clean(path); !(safefs.Checkout{Root: "."}).Holds(folder) && !(safefs.Checkout{Root: folder}).Holds("."); folder = filepath.Join(folder, "..") {
		if isCheckout && !checkout.Holds(folder) {
			break
		}
		if file, _ := settingsIn(folder); file != "" {
			return file
		}
	}
	return ""
}
