package flux

import (
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/deploy"
)

func (e *expansion) clusters() []string {
	clusters := []string{homeCluster}
	for _, u := range e.units {
		if !slices.Contains(clusters, u.target) {
			clusters = append(clusters, u.target)
		}
	}
	return clusters
}

func (e *expansion) deployedTo(cluster string) []*deploy.Unit {
	var units []*deploy.Unit
	for _, u := range e.units {
		if u.target == cluster {
			units = append(units, &u.Unit)
		}
	}
	return units
}

func (e *expansion) platform() deploy.Platform {
	var platform deploy.Platform
	for at, file := range e.rivals {
		e.byKey[at].LeaveOut(deploy.NotFollowedError(file + " declares it too, with another spec, which is not checked"))
	}
	for _, cluster := range e.clusters() {
		e.describe(platform.AddCluster(cluster, e.deployedTo(cluster), e.Target.Cluster), cluster)
	}
	return platform
}

// describe adds the input's own declarations to a cluster's release, and tells the policy their order and their needs.
func (e *expansion) describe(rel *release.Release, cluster string) {
	documents, held, accounts := map[key]int{}, slices.Clone(e.Target.Cluster), e.defaultAccounts(cluster)
	for i, object := range rel.Objects {
		if IsDeclaration(object) {
			documents[e.keyOf(object, cluster)] = i
		} else if object.Kind() == "CustomResourceDefinition" {
			held = append(held, object)
		}
	}
	for _, u := range e.units {
		if _, isDeployed := documents[u.key]; !isDeployed && u.cluster == cluster {
			documents[u.key], rel.Objects = len(rel.Objects), append(rel.Objects, u.declaration)
		}
		if u.target != cluster {
			continue
		}
		described, after := manifest.Table(rel.Context.Applications[u.Name]), []string{}
		for _, other := range e.dependencies(u) {
			after = append(after, other.Name)
		}
		described["dependsOn"] = after
		if u.parent != nil {
			described["parent"] = u.parent.Name
		}
		if document, isHere := documents[u.key]; isHere {
			described["document"] = document
			rel.Objects[document].Facts = e.installerFacts(u, accounts[u.Kind], held)
		}
	}
}
