package fetch

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The bounds on what one archive unpacks to.
var (
	maxUnpacked int64 = 1 << 30
	maxEntries        = 200_000
)

// top says what becomes of the first folder in each of an archive's paths.
type top bool

const (
	keepTop top = false
	dropTop top = true
)

func unpackChart(archive io.Reader, folder string) error {
	if err := unpack(archive, folder, dropTop); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(folder, "Chart.yaml")); err != nil {
		return errors.New("the archive holds no Chart.yaml")
	}
	// Helm applied it when it packed the chart. In a folder it would apply again, and to the subcharts too.
	return os.RemoveAll(filepath.Join(folder, ".helmignore"))
}

// unpack writes a tar archive, zipped or not, into a folder. Nothing in it becomes executable.
func unpack(archive io.Reader, folder string, first top) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	stream, err := unzipped(archive)
	if err != nil {
		return fmt.Errorf("not a whole archive: %w", err)
	}
	entries, left := tar.NewReader(stream), maxUnpacked
	for range maxEntries {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("not a whole archive: %w", err)
		}
		if left -= entry.Size; left < 0 {
			return fmt.Errorf("it unpacks to more than %d MiB", maxUnpacked>>20)
		}
		if err := write(root, entry, entries, first); err != nil {
			return fmt.Errorf("%s in the archive: %w", entry.Name, err)
		}
	}
	return fmt.Errorf("it holds more than %d files", maxEntries)
}

func unzipped(archive io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(archive)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}

func write(root *os.Root, entry *tar.Header, content io.Reader, first top) error {
	name := path.Clean(strings.ReplaceAll(entry.Name, `\`, "/"))
	if !filepath.IsLocal(name) {
		return errors.New("the path leads outside")
	}
	if first == dropTop {
		_, name, _ = strings.Cut(name, "/")
	}
	isGits := slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return strings.EqualFold(part, ".git") })
	if name == "" || isGits {
		return nil
	}
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	switch entry.Typeflag {
	case tar.TypeDir:
		return root.MkdirAll(name, 0o755)
	case tar.TypeSymlink:
		// A link that leaves the archive would mean something else here than it did there.
		if path.IsAbs(entry.Linkname) || !filepath.IsLocal(path.Join(path.Dir(name), entry.Linkname)) {
			return nil
		}
		return root.Symlink(entry.Linkname, name)
	case tar.TypeReg:
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
		return err
	default:
		return nil
	}
}
