package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"time"
)

const (
	attempts   = 3
	firstPause = 250 * time.Millisecond
	maxPause   = 30 * time.Second
)

// passingError is a fault that may be gone at the next attempt.
type passingError struct {
	error
	// pause is what the server asked for.
	pause time.Duration
}

// retry gives each attempt its own time. One that used it up is not repeated: a server that hangs would hold up the run thrice.
func (f *fetcher) retry(ctx context.Context, attempt func(context.Context) error) error {
	for count, pause := 1, firstPause; ; count, pause = count+1, 4*pause {
		limited, cancel := context.WithTimeout(ctx, f.Timeout)
		err := attempt(limited)
		timedOut := errors.Is(limited.Err(), context.DeadlineExceeded)
		cancel()
		passing, mayPass := asPassing(err)
		switch {
		case err != nil && timedOut:
			return fmt.Errorf("it took longer than %s; see --timeout", f.Timeout)
		case !mayPass || count == attempts:
			return withoutURL(err)
		}
		select {
		case <-time.After(min(max(pause, passing.pause), maxPause)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func asPassing(err error) (passingError, bool) {
	if passing, isPassing := errors.AsType[passingError](err); isPassing {
		return passing, true
	}
	if lookup, isLookup := errors.AsType[*net.DNSError](err); isLookup {
		return passingError{}, !lookup.IsNotFound
	}
	_, isNetwork := errors.AsType[*net.OpError](err)
	return passingError{}, isNetwork || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// withoutURL drops the URL that net/http puts into its errors, since a query may hold a token.
func withoutURL(err error) error {
	if failed, hasURL := errors.AsType[*url.Error](err); hasURL {
		return failed.Err
	}
	return err
}
