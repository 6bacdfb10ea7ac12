package source

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/safefs"
)

// settingsFor reads the settings for an input that was found in a path, or is that path: the named file, else the nearest
// in the folders from the input's own up to the path, else those in the working directory, else none.
func settingsFor(input, path string, options Options) (config.Settings, error) {
	if options.SettingsFile != "" {
		return config.Load(options.SettingsFile, options.Names)
	}
	var folders []string
	for ; input != filepath.Clean(path) && isBelow(input, path); input = filepath.Dir(input) {
		folders = append(folders, input)
	}
	for _, folder := range append(folders, path, cmp.Or(options.WorkingFolder, ".")) {
		file, err := settingsIn(folder)
		if err != nil {
			return config.Settings{}, err
		}
		if file != "" {
			settings, err := config.Load(file, options.Names)
			settings.Found = true
			return settings, err
		}
	}
	return config.Settings{}, nil
}

func settingsIn(folder string) (file string, err error) {
	for _, name := range config.FileNames {
		path := filepath.Join(folder, name)
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if file != "" {
			return "", fmt.Errorf("%s and %s both hold settings; keep one", file, path)
		}
		file = path
	}
	if file == "" {
		return "", nil
	}
	return file, safefs.Around(folder).Admit(file)
}
