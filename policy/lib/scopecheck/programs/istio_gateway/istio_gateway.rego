package lib.scopecheck.programs.istio_gateway

program := {
	"name": "istio-gateway",
	"images": ["auto"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/istio/istio",
	"read": [],
	"files": ["pkg/kube/inject", "pilot/pkg/credentials/kube/secrets.go"],
}

# Istio's injector puts its proxy in the place of the image "auto". The proxy asks only istiod.
needs := [{"watch": []} | input.image == "auto"]
