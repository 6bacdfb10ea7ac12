package fetch

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"
)

// maxDownload bounds one answer of a server, and what git brings for one revision.
var maxDownload int64 = 256 << 20

func errTooLarge() error { return fmt.Errorf("it is larger than %d MiB", maxDownload>>20) }

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: parallel,
	}
}

// guard sees every request: the first, each redirect, and a registry's call for a token.
type guard struct {
	*fetcher
	// login, if set, serves the requests to its own origin.
	login *session
}

func (g guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := g.hosts.admit(request.URL.Host); err != nil {
		return nil, err
	}
	transport, request := g.transport, request.Clone(request.Context())
	request.Header.Set("User-Agent", "scopecheck")
	if redirect := request.Response; redirect != nil {
		if redirect.Request.URL.Scheme == "https" && request.URL.Scheme != "https" {
			return nil, errors.New("the server redirects from HTTPS to plain HTTP")
		}
		request.Header.Del("Referer")
		// net/http would pass a credential on to a subdomain, or to another port.
		if !sameOrigin(firstOf(request).URL, request.URL) {
			request.Header.Del("Authorization")
		}
	}
	if g.login != nil && g.login.serves(request) {
		transport = g.login.transport
		if g.login.Username != "" {
			request.SetBasicAuth(g.login.Username, g.login.Password)
		}
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if err := refusal(response); err != nil {
		response.Body.Close()
		return nil, err
	}
	response.Body = &bounded{ReadCloser: response.Body, left: maxDownload}
	return response, nil
}

func firstOf(request *http.Request) *http.Request {
	for request.Response != nil {
		request = request.Response.Request
	}
	return request
}

func refusal(response *http.Response) error {
	switch {
	case response.StatusCode == http.StatusTooManyRequests, response.StatusCode >= http.StatusInternalServerError:
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		return passingError{answerError(response), time.Duration(seconds) * time.Second}
	case response.ContentLength > maxDownload:
		return errTooLarge()
	default:
		return nil
	}
}

func answerError(response *http.Response) error {
	return fmt.Errorf("%s answers %d %s", response.Request.URL.Host, response.StatusCode, http.StatusText(response.StatusCode))
}

// bounded fails where io.LimitReader would cut short in silence.
type bounded struct {
	io.ReadCloser
	left int64
}

func (b *bounded) Read(into []byte) (int, error) {
	count, err := b.ReadCloser.Read(into)
	if b.left -= int64(count); b.left < 0 {
		return 0, errTooLarge()
	}
	return count, err
}
