package lib.scopecheck.programs.kubelet_csr_approver_test

import data.testing

test_must_be_allowed_its_signer if {
	"approve signers.certificates.k8s.io named kubernetes.io/kubelet-serving cluster-wide" in testing.needs({"image": "ghcr.io/postfinance/kubelet-csr-approver:v1.2.14"})
}
