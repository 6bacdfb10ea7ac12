package lib.scopecheck.programs.trust_package

# It copies a bundle of public CAs to a volume.
program := {
	"name": "trust-manager-package",
	"images": ["jetstack/cert-manager-package-debian", "jetstack/trust-pkg-debian-bookworm", "jetstack/trust-pkg-debian-trixie"],
	"complete": true,
	"sidecar": true,
	"source": "https://github.com/cert-manager/trust-manager",
	"read": ["0.3.0", "0.24.0"],
	"files": ["trust-packages"],
}

needs := [{"watch": []}]
