package release

import "strings"

// Unread is a part of the input that was left out, and why.
type Unread struct {
	File  string
	Cause string
	// Expected marks what scopecheck never reads, such as a remote repository. It leaves the exit status alone.
	Expected bool
	// HidesNothing marks a doubt about input that was read whole: no object is missing for it.
	HidesNothing bool
	// Wanted, if set, is what has to be fetched to read it.
	Wanted *Remote
}

// String gives the file and the cause.
func (u Unread) String() string {
	switch {
	case u.File == "-":
		return "standard input: " + strings.TrimPrefix(u.Cause, "standard input: ")
	case u.File == "" || strings.HasPrefix(u.Cause, u.File):
		return u.Cause
	default:
		return u.File + ": " + u.Cause
	}
}

// UnreadFrom gives one Unread for each cause of an error about a file.
func UnreadFrom(file string, err error) []Unread {
	var unread []Unread
	for _, cause := range Causes(err) {
		unread = append(unread, Unread{File: file, Cause: strings.TrimPrefix(cause.Error(), file+": ")})
	}
	return unread
}

// Causes takes apart what errors.Join put together.
func Causes(err error) []error {
	joined, isJoined := err.(interface{ Unwrap() []error })
	if !isJoined {
		if err == nil {
			return nil
		}
		return []error{err}
	}
	var causes []error
	for _, part := range joined.Unwrap() {
		causes = append(causes, Causes(part)...)
	}
	return causes
}
