package fetch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v2"

	"scopecheck/cmd/internal/config/suggest"
	"scopecheck/cmd/internal/source/store"
)

// index is what is used of a chart repository's index.yaml.
type index struct {
	Entries map[string][]indexEntry
}

type indexEntry struct {
	Version, Digest string
	URLs            []string
}

// parsing lets one index be parsed at a time, since a large one takes many times its size in memory.
var parsing sync.Mutex

func (s webServer) readIndex(ctx context.Context) (index, error) {
	text, err := s.get(ctx, s.url.JoinPath("index.yaml"))
	if err != nil {
		return index{}, fmt.Errorf("index.yaml: %w", err)
	}
	parsing.Lock()
	defer parsing.Unlock()
	var parsed index
	if json.Unmarshal(text, &parsed) != nil {
		err = yaml.Unmarshal(text, &parsed)
	}
	if err != nil || parsed.Entries == nil {
		return index{}, errors.New("index.yaml is not the index of a chart repository")
	}
	return parsed, nil
}

func (s webServer) resolveInIndex(ctx context.Context) (resolved, error) {
	listed, err := s.indexes.get(s.url.JoinPath("index.yaml").String(), func() (index, error) { return s.readIndex(ctx) })
	if err != nil {
		return resolved{}, err
	}
	byVersion := map[string]indexEntry{}
	for _, entry := range slices.Backward(listed.Entries[s.remote.Chart]) {
		if len(entry.URLs) > 0 {
			byVersion[entry.Version] = entry
		}
	}
	if len(byVersion) == 0 {
		return resolved{}, fmt.Errorf("the repository has no such chart%s", suggest.Hint(s.remote.Chart, slices.Sorted(maps.Keys(listed.Entries))))
	}
	version, err := pick(s.remote, slices.Collect(maps.Keys(byVersion)))
	if err != nil {
		return resolved{}, err
	}
	entry := byVersion[version]
	revision := store.Revision{ID: strings.TrimSpace(version + " " + entry.Digest), Version: version}
	return resolved{revision, func(folder string) error { return s.download(ctx, entry, folder) }}, nil
}

func (s webServer) download(ctx context.Context, entry indexEntry, folder string) error {
	address, err := s.url.JoinPath("/").Parse(entry.URLs[0])
	if err != nil {
		return errors.New("its URL in index.yaml is not valid")
	}
	if !strings.Contains(entry.URLs[0], "//") && address.RawQuery == "" {
		address.RawQuery = s.url.RawQuery
	}
	if address.Scheme == "oci" {
		return s.downloadFromRegistry(ctx, address.String(), entry.Version, folder)
	}
	archive, err := s.get(ctx, address)
	if err != nil {
		return err
	}
	if promised := strings.TrimPrefix(entry.Digest, "sha256:"); promised != "" && !strings.EqualFold(promised, digestOf(archive)) {
		return fmt.Errorf("the archive's digest is %s, but index.yaml promises %s", digestOf(archive), promised)
	}
	return unpackChart(bytes.NewReader(archive), folder)
}
