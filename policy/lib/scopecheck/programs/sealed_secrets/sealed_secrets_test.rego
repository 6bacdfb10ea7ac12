package lib.scopecheck.programs.sealed_secrets_test

import data.testing

test_defaults if {
	testing.needs({"image": "bitnami/sealed-secrets-controller:0.31.0"}) == {
		"create,get,update secrets cluster-wide",
		"create,list secrets in demo",
		"get secrets named sealed-secrets-key in demo",
		"optional get sealedsecrets.bitnami.com cluster-wide",
		"list,watch sealedsecrets.bitnami.com cluster-wide",
		"list,watch secrets cluster-wide",
		"optional create,patch events cluster-wide",
		"optional update sealedsecrets.bitnami.com/status cluster-wide",
	}
}

test_additional_namespaces_narrow_it if {
	testing.needs({
		"image": "bitnami/sealed-secrets-controller:0.31.0",
		"args": ["--additional-namespaces", "shop", "--skip-recreate", "--update-status=false"],
	}) == {
		"create,get,update secrets in shop",
		"create,list secrets in demo",
		"get secrets named sealed-secrets-key in demo",
		"get namespaces named shop cluster-wide",
		"list,watch sealedsecrets.bitnami.com in shop",
		"optional create,patch events in shop",
		"optional list,watch sealedsecrets.bitnami.com in demo",
	}
}

test_the_key_prefix_and_the_old_collection if {
	testing.changes({"image": "bitnami/sealed-secrets-controller:0.36.6"}, {"args": ["--key-prefix=key", "--old-gc-behavior"]}) == {
		"- get secrets named sealed-secrets-key in demo",
		"+ get secrets named key in demo",
		"+ optional delete secrets cluster-wide",
	}
}
