package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
)

// StatusError is the API server's refusal of a request.
type StatusError struct {
	Code int
	Body string
}

func (e *StatusError) Error() string { return fmt.Sprintf("status %d: %s", e.Code, e.Body) }

// Get reads an API path as the administrator, and decodes the reply unless that is nil.
func (c *Cluster) Get(ctx context.Context, path string, reply any) error {
	return c.Do(ctx, http.MethodGet, path, nil, reply)
}

// Do sends a request as the administrator. Body and reply are JSON values, or nil.
func (c *Cluster) Do(ctx context.Context, method, path string, body, reply any) error {
	return c.DoAs(ctx, c.token, method, path, body, reply)
}

// DoAs is Do with another's token. A refusal is a *StatusError.
func (c *Cluster) DoAs(ctx context.Context, token, method, path string, body, reply any) error {
	return c.send(ctx, token, method, c.URL+path, body, reply)
}

// Call posts to a webhook that serves with the cluster's certificate, as the API server would.
func (c *Cluster) Call(ctx context.Context, webhook string, body, reply any) error {
	return c.send(ctx, "", http.MethodPost, webhook, body, reply)
}

func (c *Cluster) send(ctx context.Context, token, method, url string, body, reply any) error {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, &payload)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := c.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %w", method, url, &StatusError{response.StatusCode, string(text)})
	case reply == nil:
		return nil
	}
	return json.Unmarshal(text, reply)
}

// Apply stores the objects of a YAML stream, as the administrator.
func (c *Cluster) Apply(ctx context.Context, manifests string) error {
	_, err := c.Kubectl(ctx, manifests, "apply", "--filename=-")
	return err
}

// Kubectl runs kubectl and returns its standard output. It acts as the administrator unless
// the arguments hold --kubeconfig. An error holds what kubectl printed.
func (c *Cluster) Kubectl(ctx context.Context, stdin string, args ...string) (string, error) {
	kubectl, err := Tool("kubectl")
	if err != nil {
		return "", err
	}
	var stderr strings.Builder
	command := exec.CommandContext(ctx, kubectl, args...)
	command.Env = append(os.Environ(), "KUBECONFIG="+c.Kubeconfig, "KUBECACHEDIR="+c.path("kubectl-cache"))
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := command.Output()
	if err != nil {
		err = fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), err, stderr.String())
	}
	return string(stdout), err
}
