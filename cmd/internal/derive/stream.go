package derive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"scopecheck/cmd/internal/derive/audit"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/logs"
	"scopecheck/cmd/internal/model/document"
)

// headSize is how much of a stream tells what it is.
const headSize = 1 << 16

// withStream opens a file or standard input as UTF-8 text, whether or not it is compressed.
func withStream(path string, stdin io.Reader, use func(stream *bufio.Reader, name string) error) error {
	raw, name := stdin, "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return document.FileError(path, err)
		}
		defer file.Close()
		raw, name = file, path
	}
	buffered := bufio.NewReader(raw)
	if raw = buffered; bytes.HasPrefix(head(buffered), []byte("\x1f\x8b")) {
		var err error
		if raw, err = gzip.NewReader(buffered); err != nil {
			return document.FileError(name, err)
		}
	}
	return use(bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), headSize), name)
}

// head gives the start of a stream. An error comes again when the stream is read.
func head(stream *bufio.Reader) []byte {
	start, _ := stream.Peek(stream.Size())
	return start
}

func (r *reader) readLog(stream *bufio.Reader, name string) error {
	seen := false
	notes, err := eachRequest(stream, name, func(request logs.Refusal) {
		if r.Account == "" || request.Account == r.Account {
			seen = true
			r.tally.Add(request.Request)
		}
	})
	r.found.Include(notes)
	switch {
	case err != nil || seen || len(notes.Unresolved) > 0:
		return err
	case r.Account != "":
		return fmt.Errorf("%s: no request of the account %s", name, r.Account)
	default:
		return fmt.Errorf("%s: neither Go, Python nor shell, and holds no refusal or audit event of a ServiceAccount", name)
	}
}

// eachRequest streams the requests that a pod's log or an audit log shows.
func eachRequest(stream *bufio.Reader, name string, use func(logs.Refusal)) (notes evidence.Evidence, err error) {
	if audit.Recognizes(head(stream)) {
		notes, err = audit.Read(stream, name, func(request evidence.Request) { use(logs.Refusal{Request: request}) })
	} else {
		notes, err = logs.Read(stream, name, use)
	}
	if err != nil {
		err = document.FileError(name, err)
	}
	return notes, err
}

// mostRefusals bounds how many different refusals are taken from one log.
const mostRefusals = 200

// Refusals gives the refused requests in a pod's log or an audit log, in order. Of those that differ only
// in the object's name, it gives the first. The evidence holds only notes.
func Refusals(path string, options Options) (refusals []logs.Refusal, notes evidence.Evidence, err error) {
	seen, full := map[evidence.Request]bool{}, evidence.Position{}
	keep := func(refusal logs.Refusal) {
		key := evidence.Request{Verb: refusal.Verb, Target: refusal.Target, Account: refusal.Account}
		key.Name = ""
		switch {
		case seen[key] || refusal.Detail == audit.Allowed || options.Account != "" && refusal.Account != options.Account:
		case len(refusals) < mostRefusals:
			seen[key], refusals = true, append(refusals, refusal)
		case full.Line == 0:
			full = refusal.At
		}
	}
	err = withStream(path, options.Stdin, func(stream *bufio.Reader, name string) (err error) {
		if notes, err = eachRequest(stream, name, keep); err == nil && len(refusals) == 0 {
			return fmt.Errorf("%s: holds no request that RBAC refused to a ServiceAccount", name)
		}
		return err
	})
	if full.Line > 0 {
		notes.Remarkf(full, "more than %d different refusals; the rest is left out", mostRefusals)
	}
	return refusals, notes, err
}
