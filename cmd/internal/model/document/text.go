// Package document reads YAML and JSON as people save them, into JSON values.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// MaxFileSize bounds every file that is read whole.
const MaxFileSize = 128 << 20

// ErrIrregular marks a pipe, a device or the like, where only a file will do.
var ErrIrregular = errors.New("not a regular file")

// ReadRegular is ReadFile for a file that the user did not name: it does not wait for a pipe or a device.
func ReadRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, FileError(path, ErrIrregular)
	}
	return ReadFile(path)
}

// ReadFile reads a file of at most MaxFileSize. Its errors name the file.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	return Read(file, path)
}

// Read reads a stream of at most MaxFileSize. Its errors start with name.
func Read(stream io.Reader, name string) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(stream, MaxFileSize+1))
	if err != nil {
		return nil, FileError(name, err)
	}
	if len(content) > MaxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, MaxFileSize>>20)
	}
	return content, nil
}

// FileError puts the path before the cause, without the name of the system call.
func FileError(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Normalize gives UTF-8 text with Unix line ends and no byte-order mark.
func Normalize(text []byte) ([]byte, error) {
	if order, isWide := utf16Order(text); isWide {
		decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(text)
		if err != nil {
			return nil, fmt.Errorf("broken UTF-16: %w", err)
		}
		text = decoded
	}
	if !utf8.Valid(text) {
		return nil, fmt.Errorf("line %d: not UTF-8 or UTF-16 text; save the file as UTF-8", firstInvalidLine(text))
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	// The second mark is that of a file appended to another.
	for _, swap := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\n\ufeff", "\n"}} {
		if bytes.Contains(text, []byte(swap[0])) {
			text = bytes.ReplaceAll(text, []byte(swap[0]), []byte(swap[1]))
		}
	}
	return text, nil
}

// utf16Order goes by the byte-order mark, or by the zero half of an ASCII first character.
func utf16Order(text []byte) (order unicode.Endianness, isWide bool) {
	switch {
	case len(text) < 2:
		return order, false
	case text[0] == 0xff && text[1] == 0xfe, text[0] != 0 && text[1] == 0:
		return unicode.LittleEndian, true
	case text[0] == 0xfe && text[1] == 0xff, text[0] == 0 && text[1] != 0:
		return unicode.BigEndian, true
	default:
		return order, false
	}
}

func firstInvalidLine(text []byte) int {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) {
			break
		}
	}
	return number
}
