package lib.scopecheck.programs.vault_csi_provider_test

import data.testing

_base := testing.needs({"image": "hashicorp/vault-csi-provider:1.7.4"})

test_the_key_came_with_1_3 if {
	needs := testing.needs({"image": "hashicorp/vault-csi-provider:1.2.1"})
	needs - _base == set()
	_base - needs == {
		"optional create secrets in demo",
		"optional get secrets named vault-csi-provider-hmac-key in demo",
	}
}

test_names_the_key if {
	needs := testing.needs({"image": "hashicorp/vault-csi-provider:1.7.4", "args": ["-hmac-secret-name=key"]})
	needs - _base == {"optional get secrets named key in demo"}
	_base - needs == {"optional get secrets named vault-csi-provider-hmac-key in demo"}
}
