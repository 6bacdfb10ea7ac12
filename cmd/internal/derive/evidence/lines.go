package evidence

import (
	"bufio"
	"errors"
	"io"
)

// MaxLine bounds a line of a log. An audit event may hold two whole objects.
const MaxLine = 16 << 20

// EachLine streams a log to use, which must not keep the text. It notes the first line that is too long to read.
func EachLine(log io.Reader, file string, use func(at Position, text []byte)) (unread []Note, err error) {
	reader := bufio.NewReaderSize(log, 1<<16)
	var line []byte
	for at := (Position{file, 1}); ; {
		part, err := reader.ReadSlice('\n')
		if len(line) <= MaxLine {
			line = append(line, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case len(line) <= MaxLine:
			use(at, line)
		case unread == nil:
			unread = []Note{{at, "a line of more than 16 MiB"}}
		}
		if errors.Is(err, io.EOF) {
			return unread, nil
		} else if err != nil {
			return unread, err
		}
		line = line[:0]
		at.Line++
	}
}
