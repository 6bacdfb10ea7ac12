package fetch

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"

	"helm.sh/helm/v3/pkg/helmpath"
	"sigs.k8s.io/yaml"
)

// login is what `helm repo add` stored for a repository.
type login struct {
	Name, URL                 string
	Username, Password        string
	CAFile, CertFile, KeyFile string
	SkipVerify                bool `json:"insecure_skip_tls_verify"`
	ToAllHosts                bool `json:"pass_credentials_all"`
}

func readLogins() ([]login, error) {
	file := cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), helmpath.ConfigPath("repositories.yaml"))
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var stored struct{ Repositories []login }
	if yaml.Unmarshal(text, &stored) != nil {
		// The parser's words might quote a password.
		return nil, fmt.Errorf("%s is not a list of Helm repositories", file)
	}
	return stored.Repositories, nil
}

// loginFor gives the login of the repository that holds a URL, the innermost if several do.
func loginFor(logins []login, address *url.URL) (found login) {
	for _, each := range logins {
		own, err := url.Parse(each.URL)
		holds := err == nil && sameOrigin(own, address) && strings.HasPrefix(folderOf(address), folderOf(own))
		if holds && len(each.URL) > len(found.URL) {
			found = each
		}
	}
	return found
}

func folderOf(address *url.URL) string {
	return strings.TrimSuffix(path.Join("/", address.Path), "/") + "/"
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

// session is a login in use.
type session struct {
	login
	origin    *url.URL
	transport *http.Transport
}

// serves allows another origin only where the user told Helm so, and then only for a URL from the repository's index.
func (s *session) serves(request *http.Request) bool {
	return sameOrigin(s.origin, request.URL) || (s.ToAllHosts && request.Response == nil)
}

func (l login) open(origin *url.URL, common *http.Transport) (*session, error) {
	opened := &session{login: l, origin: origin, transport: common}
	if l.CAFile+l.CertFile == "" && !l.SkipVerify {
		return opened, nil
	}
	config := &tls.Config{InsecureSkipVerify: l.SkipVerify}
	if l.CAFile != "" {
		text, err := os.ReadFile(l.CAFile)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("%s holds no certificate", l.CAFile)
		}
	}
	if l.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(l.CertFile, l.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", l.CertFile, err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	opened.transport = newTransport()
	opened.transport.TLSClientConfig, opened.transport.DisableKeepAlives = config, true
	return opened, nil
}
