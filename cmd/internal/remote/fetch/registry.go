package fetch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"helm.sh/helm/v3/pkg/helmpath"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	orasremote "oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/store"
)

const (
	helmConfigType = "application/vnd.cncf.helm.config.v1+json"
	helmLayerType  = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
	maxManifest    = 4 << 20
	maxTags        = 200_000
)

// registry serves charts and Flux's artifacts. It goes through ORAS, as Helm's client does, which takes charts only.
type registry struct {
	*fetcher
	remote     release.Remote
	repository *orasremote.Repository
}

// newRegistryClient answers a registry's challenge with what `helm registry login` stored, else with Docker's login.
func (f *fetcher) newRegistryClient() (*auth.Client, error) {
	var stores []credentials.Store
	helms := cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), helmpath.ConfigPath("registry/config.json"))
	if info, err := os.Stat(helms); err == nil && info.Size() > 0 {
		own, err := credentials.NewStore(helms, credentials.StoreOptions{})
		if err != nil {
			return nil, err
		}
		stores = append(stores, own)
	}
	if dockers, err := credentials.NewStoreFromDocker(credentials.StoreOptions{}); err == nil {
		stores = append(stores, dockers)
	}
	client := &auth.Client{Client: &http.Client{Transport: guard{fetcher: f}}, Cache: auth.NewCache()}
	client.Credential = func(ctx context.Context, host string) (auth.Credential, error) {
		// A credential helper that is absent or broken does not stand in the way of a public chart.
		for _, each := range stores {
			if found, err := credentials.Credential(each)(ctx, host); err == nil && found != auth.EmptyCredential {
				return found, nil
			}
		}
		return auth.EmptyCredential, nil
	}
	return client, nil
}

func (f *fetcher) newRegistry(remote release.Remote) (registry, error) {
	repository, err := orasremote.NewRepository(remote.Address())
	if err != nil {
		return registry{}, err
	}
	remote.Version = cmp.Or(repository.Reference.Reference, remote.Version)
	repository.PlainHTTP = f.PlainHTTP
	return registry{fetcher: f, remote: remote, repository: repository}, nil
}

func (r registry) host() string { return r.repository.Reference.Host() }

func (r registry) resolve(ctx context.Context) (found resolved, err error) {
	if r.repository.Client, err = r.registryClient(); err != nil {
		return found, err
	}
	var manifest oci.Descriptor
	err = r.retry(ctx, func(ctx context.Context) (err error) {
		found.Version, manifest, err = r.findManifest(ctx)
		if errors.Is(err, http.ErrSchemeMismatch) && isLoopback(r.host()) {
			r.repository.PlainHTTP = true
			found.Version, manifest, err = r.findManifest(ctx)
		}
		return err
	})
	found.Revision = store.Revision{ID: manifest.Digest.String(), Version: strings.ReplaceAll(found.Version, "_", "+")}
	found.download = func(folder string) error { return inPlainWords(r.download(ctx, manifest, folder)) }
	return found, inPlainWords(err)
}

// findManifest tries the version as a tag or digest, and then as a range.
func (r registry) findManifest(ctx context.Context) (string, oci.Descriptor, error) {
	reference := r.repository.Reference
	reference.Reference = strings.ReplaceAll(r.remote.Version[strings.LastIndex(r.remote.Version, "@")+1:], "+", "_")
	if reference.Reference != "" && reference.ValidateReference() == nil {
		if manifest, err := r.repository.Resolve(ctx, reference.Reference); !errors.Is(err, errdef.ErrNotFound) {
			return reference.Reference, manifest, err
		}
	}
	var tags []string
	pages := 0
	err := r.repository.Tags(ctx, "", func(page []string) error {
		if tags, pages = append(tags, page...), pages+1; len(tags)+pages > maxTags {
			return fmt.Errorf("it has more than %d tags", maxTags)
		}
		return nil
	})
	if err != nil {
		return "", oci.Descriptor{}, err
	}
	tag, err := pick(r.remote, tags)
	if err != nil {
		return "", oci.Descriptor{}, err
	}
	manifest, err := r.repository.Resolve(ctx, tag)
	return tag, manifest, err
}

func (r registry) download(ctx context.Context, described oci.Descriptor, folder string) error {
	text, err := r.get(ctx, described, maxManifest)
	if err != nil {
		return err
	}
	var manifest oci.Manifest
	if err := json.Unmarshal(text, &manifest); err != nil {
		return fmt.Errorf("its manifest: %w", err)
	}
	wanted := r.remote.Layer
	at := slices.IndexFunc(manifest.Layers, func(layer oci.Descriptor) bool { return layer.MediaType == cmp.Or(wanted, helmLayerType) })
	if len(manifest.Layers) == 0 || (at < 0 && wanted != "") {
		return errors.New(strings.TrimSpace("it has no layer " + wanted))
	}
	layer := manifest.Layers[max(at, 0)]
	archive, err := r.get(ctx, layer, maxDownload)
	if err != nil {
		return err
	}
	if r.remote.Chart != "" || layer.MediaType == helmLayerType || manifest.Config.MediaType == helmConfigType {
		return unpackChart(bytes.NewReader(archive), folder)
	}
	return unpack(bytes.NewReader(archive), folder, keepTop)
}

// get verifies the content's size and digest.
func (r registry) get(ctx context.Context, described oci.Descriptor, limit int64) (verified []byte, err error) {
	if described.Size > limit {
		return nil, fmt.Errorf("it is larger than %d MiB", limit>>20)
	}
	err = r.retry(ctx, func(ctx context.Context) (err error) {
		verified, err = content.FetchAll(ctx, r.repository, described)
		return err
	})
	return verified, err
}

// downloadFromRegistry follows an entry of a repository's index that points into a registry.
func (f *fetcher) downloadFromRegistry(ctx context.Context, address, version, folder string) error {
	server, err := f.newRegistry(release.Remote{URL: address, Version: version})
	if err != nil {
		return err
	}
	found, err := server.resolve(ctx)
	if err != nil {
		return err
	}
	return found.download(folder)
}

func inPlainWords(err error) error {
	const hint = "log in with `helm registry login` or `docker login`"
	answer, isAnswer := errors.AsType[*errcode.ErrorResponse](err)
	switch {
	case errors.Is(err, http.ErrSchemeMismatch):
		return errors.New("the registry has no TLS; see --plain-http")
	case errors.Is(err, auth.ErrBasicCredentialNotFound):
		return errors.New("the registry wants a login; " + hint)
	case !isAnswer:
		return err
	case answer.StatusCode == http.StatusUnauthorized, answer.StatusCode == http.StatusForbidden:
		return fmt.Errorf("%s answers %d %s; check the name, or %s", answer.URL.Host, answer.StatusCode, http.StatusText(answer.StatusCode), hint)
	default:
		return fmt.Errorf("%s answers %d %s", answer.URL.Host, answer.StatusCode, http.StatusText(answer.StatusCode))
	}
}

func isLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	address, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && address.IsLoopback())
}
