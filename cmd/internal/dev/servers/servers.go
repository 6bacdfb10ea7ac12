// Package servers runs chart repositories, registries and git servers on loopback, for tests of fetch.
package servers

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Files holds the text of files by their paths.
type Files map[string]string

// Server records its requests, and lets a test put a fault in front of its answers.
type Server struct {
	*httptest.Server

	lock     sync.Mutex
	requests []*http.Request
	fault    Fault
	content  map[string][]byte
}

// Fault answers a request itself, or passes it on.
type Fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Web serves what Put gives it.
func Web(tb testing.TB) *Server {
	tb.Helper()
	return start(tb, nil)
}

func start(tb testing.TB, handler http.Handler) *Server {
	tb.Helper()
	s := &Server{content: map[string][]byte{}}
	if handler == nil {
		handler = http.HandlerFunc(s.serveContent)
	}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.lock.Lock()
		s.requests = append(s.requests, r)
		fault := s.fault
		s.lock.Unlock()
		if fault != nil {
			fault(w, r, handler)
		} else {
			handler.ServeHTTP(w, r)
		}
	}))
	tb.Cleanup(s.Close)
	return s
}

func (s *Server) serveContent(w http.ResponseWriter, r *http.Request) {
	s.lock.Lock()
	content, found := s.content[r.URL.Path]
	s.lock.Unlock()
	if !found {
		http.NotFound(w, r)
		return
	}
	if strings.Contains(r.URL.Path, "/manifests/") {
		w.Header().Set("Content-Type", manifestType)
		w.Header().Set("Docker-Content-Digest", digestOf(content))
	}
	_, _ = w.Write(content)
}

// Put makes the server answer a path with content.
func (s *Server) Put(path string, content []byte) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.content[path] = content
}

// Break sets the fault, or with nil ends it.
func (s *Server) Break(fault Fault) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.fault = fault
}

// Host is the server's address and port.
func (s *Server) Host() string { return s.Listener.Addr().String() }

// Requests gives those whose path holds a text.
func (s *Server) Requests(holding string) []*http.Request {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r *http.Request) bool { return !strings.Contains(r.URL.Path, holding) })
}

// Archive packs files into a .tgz, with a prefix before each path.
func Archive(prefix string, files Files) []byte {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	// Writes to memory do not fail.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_ = archive.WriteHeader(&tar.Header{Name: prefix + name, Size: int64(len(files[name])), Mode: 0o755})
		_, _ = archive.Write([]byte(files[name]))
	}
	_, _ = archive.Close(), zipped.Close()
	return packed.Bytes()
}

// Chart packs a chart, with a Chart.yaml unless the files have one.
func Chart(name, version string, files Files) []byte {
	whole := Files{"Chart.yaml": "apiVersion: v2\nname: " + name + "\nversion: " + version + "\n"}
	maps.Copy(whole, files)
	return Archive(name+"/", whole)
}

// OwnHome gives a test a cache and a home of its own, so that it meets no login of the user's.
func OwnHome(tb testing.TB) {
	tb.Helper()
	home := tb.TempDir()
	for name, path := range map[string]string{
		"HOME": "", "SCOPECHECK_CACHE": "/cache", "XDG_CONFIG_HOME": "/config", "DOCKER_CONFIG": "/docker", "KUBECONFIG": "/kubeconfig",
		"HELM_REPOSITORY_CONFIG": "/repositories.yaml", "HELM_REGISTRY_CONFIG": "/registry.json", "GIT_CONFIG_GLOBAL": "/gitconfig",
	} {
		tb.Setenv(name, home+path)
	}
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	tb.Setenv("KUBERNETES_SERVICE_HOST", "")
}
