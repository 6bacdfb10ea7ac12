package lib.scopecheck.needs.catalogue.builds_test

import data.lib.scopecheck.needs.catalogue.builds

_catalogue := {
	"node": {"program": {"name": "mesh-agent", "images": ["acme/node"], "rebuilds": ["meshd"]}},
	"gadget": {"program": {"name": "gadget", "images": ["gadget"]}},
}

_matches(image) := found if {
	found := builds.programs_in(image) with data.lib.scopecheck.programs as _catalogue
}

test_a_rebuild_matches_by_the_name_the_flattened_image_or_a_listed_name if {
	every image in [
		"docker.io/bitnami/mesh-agent:1.0.0-debian-12-r3", "mirror.example/hub/bitnamilegacy/acme-node", "bitnamisecure/meshd@sha256:00",
		"cgr.dev/chainguard/acme-node", "cgr.dev/shop.example/meshd-fips:1", "dhi.io/meshd", "shop/dhi-meshd",
		"rancher/mirrored-acme-node:v1", "rancher/hardened-meshd", "quay.io/acme/node-arm64:v1",
	] {
		_matches(image) == {"node"}
	}
	_matches("rancher/mirrored-sig-tools-gadget:v2") == {"gadget"}
}

test_a_look_alike_does_not_match if {
	every image in [
		"bitnami/node", "cgr.dev/chainguard/node", "rancher/mirrored-library-node", "shop/meshd", "notbitnami/meshd",
		"bitnami/meshd-exporter", "bitnami/big-gadget", "rancher/mirrored-gadget-exporter", "bitnami/charts/meshd",
	] {
		_matches(image) == set()
	}
}
