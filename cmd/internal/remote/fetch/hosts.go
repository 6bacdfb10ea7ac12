package fetch

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Hosts are those that may be contacted, as HOST or HOST:PORT, in which * matches any text.
// Nil allows every host, and an empty list none.
type Hosts []string

func (h Hosts) admit(hostAndPort string) error {
	hostAndPort = strings.ToLower(hostAndPort)
	host := (&url.URL{Host: hostAndPort}).Hostname()
	allows := func(pattern string) bool {
		pattern = strings.ToLower(pattern)
		matches, _ := path.Match(pattern, host)
		matchesWithPort, _ := path.Match(pattern, hostAndPort)
		return matches || matchesWithPort || pattern == hostAndPort
	}
	if h == nil || slices.ContainsFunc(h, allows) {
		return nil
	}
	return fmt.Errorf("%s is not an allowed host; see --allow-host, and fetch.hosts in the settings", hostAndPort)
}
