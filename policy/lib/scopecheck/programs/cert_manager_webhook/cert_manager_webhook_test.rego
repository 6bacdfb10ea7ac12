package lib.scopecheck.programs.cert_manager_webhook_test

import data.testing

test_dynamic_serving if {
	testing.needs({
		"image": "quay.io/jetstack/cert-manager-webhook:v1.17.0",
		"args": ["--dynamic-serving-ca-secret-name=ca", "--dynamic-serving-ca-secret-namespace=demo"],
	}) == {
		"create secrets in demo",
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
		"list,update,watch secrets named ca in demo",
	}
}

test_a_mounted_certificate if {
	testing.needs({"image": "quay.io/jetstack/cert-manager-webhook:v1.17.0"}) == {"create subjectaccessreviews.authorization.k8s.io cluster-wide"}
}

test_a_certificate_file_wins if {
	testing.changes({"image": "cert-manager-webhook:v1.17.0"}, {"args": ["--dynamic-serving-ca-secret-name=ca", "--tls-cert-file=/tls.crt"]}) == set()
}

test_a_ca_for_metrics if {
	testing.changes({"image": "cert-manager-webhook:v1.17.0"}, {
		"args": ["--config=/c.yaml"],
		"files": [{"path": "/c.yaml", "text": "", "data": {"metricsTLSConfig": {"dynamic": {"secretName": "ca", "secretNamespace": "shop"}}}}],
	}) == {"+ create secrets in shop", "+ list,update,watch secrets named ca in shop"}
}
