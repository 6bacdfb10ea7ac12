package lib.scopecheck.programs.git_sync

program := {
	"name": "git-sync",
	"images": ["git-sync/git-sync"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes/git-sync",
	"read": ["4.7.1"],
	"files": ["."],
}

needs := [{"watch": []}]
