package fetch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/store"
)

const (
	parallel = 8
	// maxRounds and maxRemotes end a chain of references that a server makes up as it goes.
	maxRounds  = 20
	maxRemotes = 5000
)

// Options say how to fetch.
type Options struct {
	// DryRun contacts nothing.
	DryRun bool
	// PlainHTTP reaches registries without TLS. Those on loopback need no such leave.
	PlainHTTP bool
	// Timeout bounds each attempt at a download.
	Timeout time.Duration
	// Progress, if set, is told how many remotes are done of those known so far.
	Progress func(done, known int)
}

// Reading is what one reading of the input asks for.
type Reading struct {
	Remotes []release.Remote
	Hosts   Hosts
}

// State says what became of a remote.
type State int

// The states of a remote. Only a dry run leaves one Planned.
const (
	Failed State = iota
	Fetched
	Cached
	Planned
)

// Outcome is what became of one remote.
type Outcome struct {
	Remote release.Remote
	State  State
	// Version is the one in the cache now.
	Version string
	Err     error
}

// All reads the input and fetches what that asks for, until a reading asks for nothing new. It gives the outcomes
// for the last reading, since an earlier one may have followed an outdated copy.
func All(ctx context.Context, options Options, read func() (Reading, error)) ([]Outcome, error) {
	f := newFetcher(options)
	defer f.transport.CloseIdleConnections()
	for round := 0; ; round++ {
		reading, err := read()
		if err != nil {
			return nil, err
		}
		f.hosts = reading.Hosts
		fresh := slices.DeleteFunc(slices.Clone(reading.Remotes), func(remote release.Remote) bool {
			_, done := f.outcomes[remote]
			return done
		})
		if round == maxRounds || len(f.outcomes)+len(fresh) > maxRemotes {
			return nil, fmt.Errorf("the references have no end: %d charts and repositories after %d rounds", len(f.outcomes)+len(fresh), round)
		}
		// What was in the cache is read again too: another run may have put it there since this reading.
		if f.bringAll(ctx, fresh); len(fresh) == 0 || f.DryRun || ctx.Err() != nil {
			return f.outcomesOf(reading.Remotes), ctx.Err()
		}
	}
}

func (f *fetcher) bringAll(ctx context.Context, remotes []release.Remote) {
	// The versions of one remote take turns, because two of them may resolve to the same content.
	byAddress := map[string][]release.Remote{}
	for _, remote := range remotes {
		byAddress[remote.Address()] = append(byAddress[remote.Address()], remote)
	}
	var (
		jobs     errgroup.Group
		finished sync.Mutex
	)
	jobs.SetLimit(parallel)
	known := len(f.outcomes) + len(remotes)
	for _, address := range slices.Sorted(maps.Keys(byAddress)) {
		jobs.Go(func() error {
			for _, remote := range byAddress[address] {
				outcome := f.settle(ctx, remote)
				finished.Lock()
				f.outcomes[remote] = outcome
				if f.Progress != nil {
					f.Progress(len(f.outcomes), known)
				}
				finished.Unlock()
			}
			return nil
		})
	}
	_ = jobs.Wait() // A failure is an outcome, and stops no other job.
}

// settle does all that one remote calls for.
func (f *fetcher) settle(ctx context.Context, remote release.Remote) Outcome {
	before, _ := store.Find(remote)
	state, err := f.bring(ctx, remote, before)
	after, _ := store.Find(remote)
	if err == nil && remote.Program != "" && !f.DryRun {
		if err = f.downloadModules(ctx, after.Path, remote.Program); err != nil {
			state = Failed
		}
	}
	return Outcome{Remote: remote, State: state, Version: after.Version, Err: err}
}

func (f *fetcher) bring(ctx context.Context, remote release.Remote, held store.Copy) (State, error) {
	if held.Path != "" && isPinned(remote) {
		return Cached, nil
	}
	server, err := f.serverOf(remote)
	if err == nil {
		err = f.hosts.admit(server.host())
	}
	if err != nil {
		return Failed, err
	}
	if f.DryRun {
		return Planned, nil
	}
	found, err := server.resolve(ctx)
	if err != nil {
		return Failed, err
	}
	state := Cached
	_, err = store.Keep(remote, found.Revision, func(folder string) error {
		state = Fetched
		return found.download(folder)
	})
	if err != nil {
		return Failed, err
	}
	return state, nil
}

func (f *fetcher) outcomesOf(remotes []release.Remote) []Outcome {
	var outcomes []Outcome
	for _, remote := range remotes {
		outcomes = append(outcomes, f.outcomes[remote])
	}
	// Of two spellings of one remote, the one that says more is kept.
	slices.SortFunc(outcomes, func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(a.Remote.String(), b.Remote.String()), cmp.Compare(a.State, b.State))
	})
	return slices.CompactFunc(outcomes, func(a, b Outcome) bool { return a.Remote.String() == b.Remote.String() && a.Version == b.Version })
}
