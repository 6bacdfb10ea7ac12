package lib.scopecheck.programs.grafana_rollout_operator_test

import data.testing

test_only_its_own_certificate_takes_it_beyond_its_namespace if {
	given := testing.needs({"image": "grafana/rollout-operator:v0.38.1", "args": ["-server-tls.enabled", "-server-tls.self-signed-cert.enabled=false"]})
	count([line | some line in given; endswith(line, "cluster-wide")]) == 0

	own := testing.needs({"image": "grafana/rollout-operator:v0.38.1", "args": ["-server-tls.enabled"]})
	count([line | some line in own; endswith(line, "cluster-wide")]) == 4
}
