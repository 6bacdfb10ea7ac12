package snapshot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Options say which cluster is read, as kubectl's flags do.
type Options struct {
	Kubeconfig, Context string
	// Timeout bounds each request.
	Timeout time.Duration
}

// cluster only ever sends GET.
type cluster struct {
	client *rest.RESTClient
	// versions holds the API paths of each group, the preferred first.
	versions map[string][]string
}

func connect(ctx context.Context, options Options) (cluster, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = options.Kubeconfig, nil
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: options.Context}).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return cluster{}, errors.New("no kubeconfig names a cluster; set KUBECONFIG, or pass --kubeconfig and --context")
	} else if err != nil {
		return cluster{}, err
	}
	config.UserAgent, config.Timeout, config.QPS, config.Burst = "scopecheck", options.Timeout, 20, 2*len(kinds)
	config.NegotiatedSerializer, config.WarningHandler = scheme.Codecs.WithoutConversion(), rest.NoWarnings{}
	client, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return cluster{}, err
	}
	var served metav1.APIGroupList
	if err := decode(client.Get().AbsPath("/apis").Do(ctx), &served); err != nil {
		return cluster{}, fmt.Errorf("the cluster at %s: %w", config.Host, err)
	}
	c := cluster{client: client, versions: map[string][]string{"": {"/api/v1"}}}
	for _, group := range served.Groups {
		for _, version := range group.Versions {
			c.versions[group.Name] = append(c.versions[group.Name], "/apis/"+version.GroupVersion)
		}
	}
	return c, nil
}

// list gives what is kept of each object of a kind. A kind that the cluster does not serve has none.
func (c cluster) list(ctx context.Context, k kind) ([]object, error) {
	for _, version := range c.versions[k.group] {
		objects, err := c.listAt(ctx, k, version)
		// The server forgets a list after some minutes.
		if apierrors.IsResourceExpired(err) {
			objects, err = c.listAt(ctx, k, version)
		}
		if !apierrors.IsNotFound(err) {
			return objects, err
		}
	}
	return nil, nil
}

func (c cluster) listAt(ctx context.Context, k kind, version string) ([]object, error) {
	limit := "500"
	if k.large {
		limit = "50"
	}
	var objects []object
	for next := ""; ; {
		request := c.client.Get().AbsPath(path.Join(version, k.resource)).Param("limit", limit)
		for name, value := range map[string]string{"fieldSelector": k.selector, "continue": next} {
			if value != "" {
				request.Param(name, value)
			}
		}
		var page struct {
			APIVersion string
			Metadata   metav1.ListMeta
			Items      []object
		}
		if err := decode(request.Do(ctx), &page); err != nil {
			return nil, err
		}
		for _, item := range page.Items {
			if item["apiVersion"], item["kind"] = page.APIVersion, k.name; !isPastOrCopy(item) {
				objects = append(objects, trim(item, k))
			}
		}
		if next = page.Metadata.Continue; next == "" {
			return objects, nil
		}
	}
}

func decode(result rest.Result, into any) error {
	text, err := result.Raw()
	if err != nil {
		return result.Error()
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}
