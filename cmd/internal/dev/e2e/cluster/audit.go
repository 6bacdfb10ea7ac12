package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: Metadata, userGroups: ["system:serviceaccounts"]}]
`

// Request is one request of a ServiceAccount, as the authorizer saw it.
// URI is all that a non-resource request has beside its verb.
type Request struct {
	Verb, APIGroup, Resource, Subresource, Namespace, Name string
	URI                                                    string
	Allowed                                                bool
}

// AuditLog is the path of the audit log. It exists with Options.Audit.
func (c *Cluster) AuditLog() string { return c.path("audit.log") }

// Requests returns what a ServiceAccount has asked so far, in order.
func (c *Cluster) Requests(namespace, account string) ([]Request, error) {
	log, err := os.ReadFile(c.AuditLog())
	if err != nil {
		return nil, err
	}
	var requests []Request
	seen := map[string]bool{} // a watch is logged when it starts and when it ends
	for line := range bytes.Lines(log[:bytes.LastIndexByte(log, '\n')+1]) {
		var event struct {
			AuditID, Verb, RequestURI string
			User                      struct{ Username string }
			ObjectRef                 Request
			Annotations               map[string]string
		}
		if err := json.Unmarshal(line, &event); err != nil {
			return nil, fmt.Errorf("%s: %w", c.AuditLog(), err)
		}
		if event.User.Username != "system:serviceaccount:"+namespace+":"+account || seen[event.AuditID] {
			continue
		}
		seen[event.AuditID] = true
		request := event.ObjectRef
		request.Verb, request.URI = event.Verb, event.RequestURI
		request.Allowed = event.Annotations["authorization.k8s.io/decision"] == "allow"
		requests = append(requests, request)
	}
	return requests, nil
}

// Refusals returns the Requests that the authorizer refused.
func (c *Cluster) Refusals(namespace, account string) ([]Request, error) {
	requests, err := c.Requests(namespace, account)
	return slices.DeleteFunc(requests, func(request Request) bool { return request.Allowed }), err
}
