package lib.scopecheck.programs.vault_secrets_operator_test

import data.testing

_base := testing.needs({"image": "hashicorp/vault-secrets-operator:1.4.1"})

test_kinds_come_with_releases if {
	needs := testing.needs({"image": "hashicorp/vault-secrets-operator:0.7.1"})
	needs - _base == set()
	_base - needs == {
		"list,watch csisecrets.secrets.hashicorp.com cluster-wide",
		"list,watch vaultauthglobals.secrets.hashicorp.com cluster-wide",
	}
}

test_the_upgrade_hook_is_no_operator if {
	testing.needs({"image": "hashicorp/vault-secrets-operator:1.4.1", "command": ["/scripts/upgrade-crds"]}) == {"create,get,patch customresourcedefinitions.apiextensions.k8s.io cluster-wide"}
}
