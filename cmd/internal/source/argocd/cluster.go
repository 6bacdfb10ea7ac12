package argocd

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

const (
	secretTypeLabel = "argocd.argoproj.io/secret-type" //nolint:gosec // A label's key.
	inClusterName   = "in-cluster"
	inClusterServer = "https://kubernetes.default.svc"
)

// cluster is what an Argo CD cluster Secret says of a cluster. Its credentials are never read.
type cluster struct {
	name, server, project string
	labels, annotations   map[string]string
}

// clustersIn finds the cluster Secrets among objects.
func clustersIn(objects []manifest.Object) []cluster {
	var clusters []cluster
	for _, secret := range objects {
		labels := stringMap(manifest.Table(secret.Body, "metadata", "labels"))
		if secret.Kind() != "Secret" || labels[secretTypeLabel] != "cluster" {
			continue
		}
		// A snapshot may have been stripped of these too.
		name := cmp.Or(secretField(secret, "name"), secret.Name())
		clusters = append(clusters, cluster{
			name:        name,
			server:      cmp.Or(secretField(secret, "server"), "https://"+name),
			project:     secretField(secret, "project"),
			labels:      labels,
			annotations: stringMap(manifest.Table(secret.Body, "metadata", "annotations")),
		})
	}
	return clusters
}

func secretField(secret manifest.Object, key string) string {
	decoded, err := base64.StdEncoding.DecodeString(manifest.Text(secret.Body, "data", key))
	if err != nil {
		decoded = nil
	}
	return cmp.Or(manifest.Text(secret.Body, "stringData", key), string(decoded))
}

func (g generation) clusterParams(spec, outer table) ([]table, error) {
	selector := manifest.Table(spec, "selector")
	matches, err := matcher(selector)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(g.clusters), func(c cluster) bool { return !matches(c.labels) })
	selects := len(manifest.Table(selector, "matchLabels"))+len(manifest.List(selector, "matchExpressions")) > 0
	if !selects && !slices.ContainsFunc(chosen, func(c cluster) bool { return c.server == inClusterServer }) {
		chosen = append(chosen, cluster{name: inClusterName, server: inClusterServer})
	}
	sets := make([]table, len(chosen))
	for i, c := range chosen {
		if sets[i], err = g.withValues(g.shape(c.params()), spec, outer); err != nil {
			return nil, err
		}
	}
	if spec["flatList"] == true {
		return []table{{"clusters": sets}}, nil
	}
	return sets, nil
}

func (c cluster) params() table {
	metadata := table{}
	if len(c.labels) > 0 {
		metadata["labels"] = maps.Clone(c.labels)
	}
	if len(c.annotations) > 0 {
		metadata["annotations"] = maps.Clone(c.annotations)
	}
	return table{"name": c.name, "nameNormalized": normalize(c.name), "server": c.server, "project": c.project, "metadata": metadata}
}

// destinationOf names the cluster that an Application deploys to. host is the cluster that holds the Application.
func destinationOf(destination table, clusters []cluster, host string) string {
	name, server := manifest.Text(destination, "name"), strings.TrimRight(manifest.Text(destination, "server"), "/")
	for _, c := range clusters {
		if c.name == name {
			server = strings.TrimRight(c.server, "/")
		}
	}
	if server == inClusterServer || (server == "" && cmp.Or(name, inClusterName) == inClusterName) {
		return host
	}
	for _, c := range clusters {
		if strings.TrimRight(c.server, "/") == server {
			return c.name
		}
	}
	if strings.Contains(name+server, standIn) {
		return standIn
	}
	return cmp.Or(name, server)
}
