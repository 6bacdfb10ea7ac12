//go:build e2e

package e2e_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

const traefikPod = `
apiVersion: v1
kind: Pod
metadata: {name: traefik}
spec:
  containers: [{name: traefik, image: "traefik:v3.7.1", args: %s}]
`

// An Ingress gives Traefik a status to write.
const traefikObjects = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site, namespace: default}
spec: {defaultBackend: {service: {name: site, port: {number: 80}}}}
`

const looseDefinition = `
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: %[1]s.%[2]s
  annotations: {api-approved.kubernetes.io: unapproved stand-in}
spec:
  group: %[2]s
  scope: %[5]s
  names: {plural: %[1]s, kind: %[3]s}
  versions:
    - {name: %[4]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`

func TestTraefikRunsWithExactlyItsEntrysGrant(t *testing.T) {
	const gateway = "gateway.networking.k8s.io"
	routes := looseDefinitions("traefik.io", "v1alpha1", "Namespaced",
		"IngressRoute", "IngressRouteTCP", "IngressRouteUDP", "Middleware", "MiddlewareTCP",
		"ServersTransport", "ServersTransportTCP", "TLSOption", "TLSStore", "TraefikService")
	gateways := looseDefinitions(gateway, "v1", "Cluster", "GatewayClass") +
		looseDefinitions(gateway, "v1", "Namespaced", "Gateway", "HTTPRoute", "GRPCRoute", "TLSRoute", "BackendTLSPolicy") +
		looseDefinitions(gateway, "v1beta1", "Namespaced", "ReferenceGrant") +
		looseDefinitions(gateway, "v1alpha2", "Namespaced", "TCPRoute")
	knative := looseDefinitions("networking.internal.knative.dev", "v1alpha1", "Namespaced", "Ingress")

	for _, trial := range []programTrial{
		// With a namespace each, no provider can lean on another's grant.
		traefikTrial(t, "providers in namespaces", traefikObjects+routes+gateways+knative,
			"--providers.kubernetesingress.namespaces=default", "--providers.kubernetesingress.disableClusterScopeResources",
			"--providers.kubernetesingress.ingressendpoint.ip=127.0.0.1",
			"--providers.kubernetescrd.namespaces=demo", "--providers.kubernetescrd.disableClusterScopeResources",
			"--providers.kubernetesgateway.namespaces=kube-public",
			"--providers.knative.namespaces=kube-system", "--experimental.knative"),
		traefikTrial(t, "providers cluster-wide", traefikObjects+routes+gateways,
			"--providers.kubernetesingress", "--providers.kubernetescrd", "--providers.kubernetesgateway.experimentalchannel"),
		traefikTrial(t, "in place of ingress-nginx", traefikObjects, "--providers.kubernetesingressnginx"),
	} {
		t.Run(trial.name, trial.run)
	}
}

// looseDefinitions stand in for a project's CustomResourceDefinitions, without their schemas.
func looseDefinitions(group, version, scope string, kinds ...string) string {
	endings := strings.NewReplacer("sss", "sses", "cys", "cies")
	var text strings.Builder
	for _, kind := range kinds {
		fmt.Fprintf(&text, looseDefinition, endings.Replace(strings.ToLower(kind)+"s"), group, kind, version, scope)
	}
	return text.String()
}

func traefikTrial(t *testing.T, name, setup string, providers ...string) programTrial {
	t.Helper()
	args := append([]string{
		"--entrypoints.web.address=127.0.0.1:0", "--global.checknewversion=false", "--global.sendanonymoususage=false",
	}, providers...)
	listed, err := json.Marshal(args)
	if err != nil {
		t.Fatal(err)
	}
	return programTrial{
		name:      name,
		manifests: fmt.Sprintf(traefikPod, listed),
		setup:     setup,
		start: func(t *testing.T, c *cluster.Cluster) *cluster.Process {
			t.Helper()
			return startProgram(t, c, "traefik", []string{"KUBECONFIG=" + programKubeconfig(t, c)}, args...)
		},
	}
}
