package lib.scopecheck.programs.csi_livenessprobe

program := {
	"name": "csi-livenessprobe",
	"images": ["livenessprobe"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes-csi/livenessprobe",
	"read": ["2.19.0"],
	"files": ["cmd/livenessprobe"],
}

# It talks only to the driver.
needs := [{"watch": []}]
