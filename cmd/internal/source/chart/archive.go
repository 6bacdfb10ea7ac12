package chart

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"io"

	"helm.sh/helm/v3/pkg/chart/loader"
)

// unpack counts an archive's entries first. Helm's reader limits only their bytes, so empty ones would have no end.
func unpack(archive io.ReadSeeker) ([]*loader.BufferedFile, error) {
	if hasTooManyEntries(archive) {
		return nil, fmt.Errorf("the archive has more than %d files", maxFiles)
	}
	if _, err := archive.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	files, err := loader.LoadArchiveFiles(archive)
	if err != nil {
		return nil, fmt.Errorf("not a whole chart archive: %w", err)
	}
	return files, nil
}

// hasTooManyEntries leaves every other fault to Helm's reader.
func hasTooManyEntries(archive io.Reader) bool {
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return false
	}
	entries := tar.NewReader(io.LimitReader(unzipped, 2*maxChartBytes))
	for range maxFiles + 1 {
		if _, err := entries.Next(); err != nil {
			return false
		}
	}
	return true
}
