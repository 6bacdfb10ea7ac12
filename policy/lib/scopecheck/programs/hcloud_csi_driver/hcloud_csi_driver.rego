package lib.scopecheck.programs.hcloud_csi_driver

program := {
	"name": "hcloud-csi-driver",
	"images": ["hcloud-csi-driver"],
	"complete": true,
	"source": "https://github.com/hetznercloud/csi-driver",
	"read": ["2.22.1"],
	"files": ["cmd/main.go"],
}

# Its sidecars do all the asking.
needs := [{"watch": []}]
