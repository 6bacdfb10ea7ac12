package lib.scopecheck.programs.csi_node_driver_registrar

program := {
	"name": "csi-node-driver-registrar",
	"images": ["csi-node-driver-registrar", "kubernetes-csi/node-driver-registrar"],
	"rebuilds": ["kubernetes-csi-node-driver-registrar"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes-csi/node-driver-registrar",
	"read": ["1.0.2", "2.0.0", "2.17.0"],
	"files": ["cmd/csi-node-driver-registrar"],
}

# It talks only to the driver and the kubelet.
needs := [{"watch": []}]
