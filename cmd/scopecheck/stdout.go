package main

import (
	"cmp"
	"os"

	"scopecheck/cmd/internal/model/document"
)

// checkedOutput remembers the first write that failed, since most printers, conftest's too, drop the error.
type checkedOutput struct {
	file *os.File
	err  error
}

func (o *checkedOutput) Write(text []byte) (int, error) {
	written, err := o.file.Write(text)
	o.err = cmp.Or(o.err, err)
	return written, err
}

// Fd lets a printer tell a terminal.
func (o *checkedOutput) Fd() uintptr { return o.file.Fd() }

// outcome is a command's own, unless its output was lost.
func (o *checkedOutput) outcome(err error) error {
	if o.err != nil {
		return document.FileError("cannot write to standard output", o.err)
	}
	return err
}
