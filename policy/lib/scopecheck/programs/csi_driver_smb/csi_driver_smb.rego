package lib.scopecheck.programs.csi_driver_smb

program := {
	"name": "csi-driver-smb",
	"images": ["smbplugin"],
	"complete": true,
	"source": "https://github.com/kubernetes-csi/csi-driver-smb",
	"read": ["1.20.3"],
	"files": ["cmd/smbplugin", "pkg/smb/smb.go"],
}

# Left out: the Secret that an inline volume may name. Its sidecars do all other asking.
needs := [{"watch": []}]
