package lib.scopecheck.programs.vault_test

import data.testing

_run(word, text) := testing.needs({
	"image": "hashicorp/vault:1.20.4",
	"args": [word, "-config=/vault/config/a.hcl"],
	"files": [{"path": "/vault/config/a.hcl", "text": text}],
})

test_only_a_server_that_registers_asks if {
	_run("server", "ui = true\nservice_registration \"kubernetes\" {}\n") == {"get,patch pods named * in demo"}
	_run("server", `{"service_registration": {"kubernetes": {}}}`) == {"get,patch pods named * in demo"}
	_run("server", "# service_registration \"kubernetes\" {}\n") == set()
	_run("agent", "service_registration \"kubernetes\" {}\n") == set()
}
