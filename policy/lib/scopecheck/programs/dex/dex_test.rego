package lib.scopecheck.programs.dex_test

import data.testing

_storing(storage) := testing.needs({
	"image": "ghcr.io/dexidp/dex:v2.45.1",
	"args": ["dex", "serve", "/etc/dex/config.yaml"],
	"files": [{"path": "/etc/dex/config.yaml", "data": {"storage": storage}}],
})

test_only_its_kubernetes_storage_asks if {
	_storing({"type": "memory"}) == set()
	_storing({"type": "kubernetes", "config": {"kubeConfigFile": "/k"}}) == set()
	"create,delete,get,list,update authcodes.dex.coreos.com in demo" in _storing({"type": "kubernetes", "config": {"inCluster": true}})
}
