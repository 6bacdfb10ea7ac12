package lib.scopecheck.programs.cloudnative_pg_test

import data.testing

_operator := {"image": "ghcr.io/cloudnative-pg/cloudnative-pg:1.30.0", "args": ["controller"]}

test_one_namespace_still_takes_the_cluster_s_catalogs if {
	needs := testing.needs(object.union(_operator, {"env": testing.env({"WATCH_NAMESPACE": "shop"})}))

	{line | some line in needs; endswith(line, "cluster-wide"); not contains(line, "webhook")} == {
		"list,watch clusterimagecatalogs.postgresql.cnpg.io cluster-wide",
		"list,watch nodes cluster-wide",
	}
}

test_a_given_certificate_spares_the_webhooks if {
	"- list deployments.apps in demo" in testing.changes(_operator, {"env": testing.env({"WEBHOOK_CERT_DIR": "/certs"})})
}

test_an_instance_is_no_operator if testing.coverage(object.union(_operator, {"args": ["instance", "run"]})) == "unknown"
