// Command archive packs the files of a folder into a .zip or .tar.gz that is the same on every run.
// The tar and zip programs differ between systems in how, and whether, they can do that.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"log"
	"os"
	"path"
	"strings"
	"time"
)

// epoch is the earliest time that a zip file can hold.
var epoch = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

type file struct {
	name string
	mode fs.FileMode
	text []byte
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: archive FOLDER ARCHIVE")
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func pack(folder, archive string) error {
	files, err := readFolder(folder)
	if err != nil {
		return err
	}
	write := writeTar
	if strings.HasSuffix(archive, ".zip") {
		write = writeZip
	}
	var packed bytes.Buffer
	if err := write(&packed, files); err != nil {
		return err
	}
	return os.WriteFile(archive, packed.Bytes(), 0o644)
}

func readFolder(folder string) ([]file, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	files := make([]file, len(entries))
	for i, entry := range entries {
		text, readErr := os.ReadFile(path.Join(folder, entry.Name()))
		info, statErr := entry.Info()
		if err := errors.Join(readErr, statErr); err != nil {
			return nil, err
		}
		files[i] = file{name: entry.Name(), mode: 0o644, text: text}
		if info.Mode()&0o100 != 0 {
			files[i].mode = 0o755
		}
	}
	return files, nil
}

func writeTar(out io.Writer, files []file) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		if err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.text)), ModTime: epoch}); err != nil {
			return err
		}
		if _, err := archive.Write(f.text); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, files []file) error {
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.text); err != nil {
			return err
		}
	}
	return archive.Close()
}
