package lib.scopecheck.programs.csi_driver_nfs

program := {
	"name": "csi-driver-nfs",
	"images": ["nfsplugin"],
	"complete": true,
	"source": "https://github.com/kubernetes-csi/csi-driver-nfs",
	"read": ["4.13.4"],
	"files": ["cmd/nfsplugin", "pkg/nfs"],
}

# Its sidecars do all the asking.
needs := [{"watch": []}]
