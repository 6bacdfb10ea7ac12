package lib.scopecheck.programs.spegel

program := {
	"name": "spegel",
	"images": ["spegel-org/spegel"],
	"complete": true,
	"source": "https://github.com/spegel-org/spegel",
	"read": ["0.0.30", "0.1.0", "0.7.4"],
	"files": ["main.go", "pkg/routing"],
}

# It finds its peers by DNS.
needs := [{"watch": [], "since": "0.1.0"}]
