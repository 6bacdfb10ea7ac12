package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/store"
)

// webServer serves a chart repository, a chart's archive or a plain file.
//
// Helm's own getter takes no context and has no bound on an answer's size, and it would link most of kubectl into every command.
type webServer struct {
	*fetcher
	remote release.Remote
	url    *url.URL
	client *http.Client
}

func (f *fetcher) newWebServer(remote release.Remote) (server, error) {
	logins, err := f.logins()
	if err != nil {
		return nil, err
	}
	written := strings.TrimSpace(remote.URL)
	if name, isAlias := strings.CutPrefix(written, "@"); isAlias {
		at := slices.IndexFunc(logins, func(each login) bool { return each.Name == name })
		if at < 0 {
			return nil, fmt.Errorf("no Helm repository is called %s here; add it with `helm repo add`", name)
		}
		written = logins[at].URL
	}
	address, err := url.Parse(written)
	if err != nil || address.Host == "" {
		return nil, errors.New("its URL is not valid")
	}
	if address.Scheme != "https" && address.Scheme != "http" {
		return nil, fmt.Errorf("%s:// needs a Helm plugin, and none is run; map it to a folder under sources in the settings", address.Scheme)
	}
	guarded := guard{fetcher: f}
	// A plain file is no part of a Helm repository, and gets none of its credentials.
	if own := loginFor(logins, address); own.URL != "" && !remote.File {
		if guarded.login, err = own.open(address, f.transport); err != nil {
			return nil, err
		}
	}
	return webServer{fetcher: f, remote: remote, url: address, client: &http.Client{Transport: guarded}}, nil
}

func (s webServer) host() string { return s.url.Host }

func (s webServer) resolve(ctx context.Context) (resolved, error) {
	if s.remote.Kind() == release.IndexedChart {
		return s.resolveInIndex(ctx)
	}
	content, err := s.get(ctx, s.url)
	return resolved{store.Revision{ID: digestOf(content)}, func(folder string) error {
		if s.remote.File {
			return os.WriteFile(filepath.Join(folder, store.FileName(s.remote)), content, 0o644)
		}
		return unpackChart(bytes.NewReader(content), folder)
	}}, err
}

func (s webServer) get(ctx context.Context, address *url.URL) (content []byte, err error) {
	err = s.retry(ctx, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
		if err != nil {
			return err
		}
		if strings.HasSuffix(address.Path, "gz") {
			// Some servers call an archive gzip-encoded. It would arrive unzipped, and miss its digest.
			request.Header.Set("Accept-Encoding", "identity")
		}
		response, err := s.client.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		switch response.StatusCode {
		case http.StatusOK:
			content, err = io.ReadAll(response.Body)
			return err
		case http.StatusUnauthorized, http.StatusForbidden:
			if !s.remote.File {
				return fmt.Errorf("%w; give Helm the login with `helm repo add`", answerError(response))
			}
		}
		return answerError(response)
	})
	return content, err
}

func digestOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
