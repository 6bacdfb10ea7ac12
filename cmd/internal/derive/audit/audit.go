// Package audit reads the requests of ServiceAccounts from the API server's audit log.
package audit

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
)

// event holds what is read of an audit event, or of an EventList.
type event struct {
	Stage            string `json:"stage"`
	Verb             string `json:"verb"`
	RequestURI       string `json:"requestURI"`
	User             user   `json:"user"`
	ImpersonatedUser *user  `json:"impersonatedUser"`
	ObjectRef        *struct {
		APIGroup    string `json:"apiGroup"`
		Resource    string `json:"resource"`
		Subresource string `json:"subresource"`
		Namespace   string `json:"namespace"`
		Name        string `json:"name"`
	} `json:"objectRef"`
	ResponseStatus struct {
		Code int `json:"code"`
	} `json:"responseStatus"`
	Annotations struct {
		Decision string `json:"authorization.k8s.io/decision"`
	} `json:"annotations"`
	Items []event `json:"items"`
}

type user struct {
	Username string `json:"username"`
}

// The details of requests, by the authorizer's decision.
const (
	Allowed = "allowed"
	Refused = "refused"
)

var eventKey = regexp.MustCompile(`(?m)^\s*\{.*"(?:auditID"\s*:|requestURI"\s*:.*"verb"|verb"\s*:.*"objectRef"|apiVersion"\s*:\s*"audit\.k8s\.io/)`)

// Recognizes reports whether the start of a log holds audit events.
func Recognizes(head []byte) bool { return eventKey.Match(head) }

// Read streams a log with one event or EventList a line, and hands each request of a ServiceAccount to use.
// The evidence holds only notes.
func Read(log io.Reader, file string, use func(evidence.Request)) (evidence.Evidence, error) {
	var notes evidence.Evidence
	unread, err := evidence.EachLine(log, file, func(at evidence.Position, line []byte) {
		if !bytes.Contains(line, []byte(`"system:serviceaccount:`)) {
			return
		}
		var parsed event
		if err := json.Unmarshal(line, &parsed); err == nil {
			parsed.each(at, use)
		} else if notes.Unread == nil {
			notes.Unread = []evidence.Note{{At: at, Text: "the first line that is no whole audit event in JSON"}}
		}
	})
	notes.Unread = append(notes.Unread, unread...)
	return notes, err
}

func (e event) each(at evidence.Position, use func(evidence.Request)) {
	for _, item := range e.Items {
		item.each(at, use)
	}
	// The authorizer is asked about the impersonated user.
	if e.ImpersonatedUser != nil {
		e.User = *e.ImpersonatedUser
	}
	account, isAccount := evidence.AccountOf(e.User.Username)
	// The decision comes with a later stage.
	if !isAccount || e.Verb == "" || e.Stage == "RequestReceived" {
		return
	}
	request := evidence.Request{Verb: e.Verb, Target: e.target(), Account: account, At: at, Detail: Allowed}
	// Admission answers 403 too, after the authorizer has allowed the request.
	if decision := e.Annotations.Decision; decision == "forbid" || decision == "" && e.ResponseStatus.Code == http.StatusForbidden {
		request.Detail = Refused
	}
	if request.Detail == Refused || !isOpenToAll(request.Target) {
		use(request)
	}
}

func (e event) target() evidence.Target {
	ref := e.ObjectRef
	if ref == nil || ref.Resource == "" {
		path, _, _ := strings.Cut(e.RequestURI, "?")
		if plain, err := url.PathUnescape(path); err == nil {
			path = plain
		}
		return evidence.Target{URL: "/" + strings.TrimPrefix(path, "/")}
	}
	target := evidence.Target{Group: ref.APIGroup, Resource: ref.Resource, Name: ref.Name, Place: evidence.In(ref.Namespace)}
	if ref.Subresource != "" {
		target.Resource += "/" + ref.Subresource
	} else if e.Verb == "create" || e.Verb == "deletecollection" {
		// The log takes the name from the body, which the authorizer never saw.
		target.Name = ""
	}
	if ref.APIGroup == "" && ref.Resource == "namespaces" {
		target.Place = evidence.ClusterWide
	}
	return target
}

var discovery = regexp.MustCompile(`^/(?:(?:api|apis|openapi)(?:/.*)?|version/?|healthz|livez|readyz|\.well-known/openid-configuration/?|openid/v1/jwks/?)$`)

// isOpenToAll reports whether every account may make the request without a grant of its own.
func isOpenToAll(target evidence.Target) bool {
	return discovery.MatchString(target.URL) || strings.HasPrefix(target.Resource, "selfsubject") && strings.HasSuffix(target.Group, ".k8s.io")
}
