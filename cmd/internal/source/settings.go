package source

import (
	"os"
	"path/filepath"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/safefs"
)

// settingsFor reads the settings for an input: the named file, else those in the input's own folder, else those
// in the working directory, else none.
func settingsFor(input string, options Options) (config.Settings, error) {
	if options.SettingsFile != "" {
		return config.Load(options.SettingsFile, options.Names)
	}
	for _, folder := range []string{input, "."} {
		path := filepath.Join(folder, config.FileName)
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if err := safefs.Around(folder).Admit(path); err != nil {
			return config.Settings{}, err
		}
		settings, err := config.Load(path, options.Names)
		settings.Found = true
		return settings, err
	}
	return config.Settings{}, nil
}
