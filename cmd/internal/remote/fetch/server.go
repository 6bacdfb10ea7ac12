package fetch

import (
	"context"
	"net/http"
	"sync"

	"oras.land/oras-go/v2/registry/remote/auth"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/store"
)

// server is where one remote lies.
type server interface {
	// host is the first that is contacted, with the port if the URL has one.
	host() string
	// resolve finds the wanted version, as the deployer would.
	resolve(ctx context.Context) (resolved, error)
}

// resolved is a revision, and the way to its content if the store should lack that.
type resolved struct {
	store.Revision
	download func(folder string) error
}

// fetcher is the state of one run.
type fetcher struct {
	Options
	hosts    Hosts
	outcomes map[release.Remote]Outcome

	transport      *http.Transport
	logins         func() ([]login, error)
	registryClient func() (*auth.Client, error)
	indexes        shared[index]
	refs           shared[gitRefs]
}

func newFetcher(options Options) *fetcher {
	f := &fetcher{Options: options, outcomes: map[release.Remote]Outcome{}, transport: newTransport(), logins: sync.OnceValues(readLogins)}
	f.registryClient = sync.OnceValues(f.newRegistryClient)
	return f
}

func (f *fetcher) serverOf(remote release.Remote) (server, error) {
	switch remote.Kind() {
	case release.GitRepository:
		return f.newGitServer(remote)
	case release.OCIArtifact:
		return f.newRegistry(remote)
	default:
		return f.newWebServer(remote)
	}
}

// shared holds what several remotes need of one server, so that it is asked once, even if it fails.
type shared[T any] struct{ byKey sync.Map }

func (s *shared[T]) get(key string, ask func() (T, error)) (T, error) {
	once, _ := s.byKey.LoadOrStore(key, sync.OnceValues(ask))
	return once.(func() (T, error))()
}
