package lib.scopecheck.programs.kubelet_csr_approver

import data.lib.scopecheck.told

program := {
	"name": "kubelet-csr-approver",
	"images": ["kubelet-csr-approver"],
	"complete": true,
	"source": "https://github.com/postfinance/kubelet-csr-approver",
	"read": ["1.2.14"],
	"files": ["internal/cmd/cmd.go", "internal/controller/csr_controller.go"],
}

needs := [
	{"watch": ["certificatesigningrequests.certificates.k8s.io"], "why": "it checks each kubelet's request"},
	{"verbs": ["update"], "on": ["certificatesigningrequests.certificates.k8s.io/approval"], "why": "it approves or denies them"},
	object.union(_approval("kubernetes.io/kubelet-serving"), {"instead": _approval("kubernetes.io/*"), "why": "the API server admits an approval only for such a signer"}),
	{"lock": "leases", "name": "kubelet-csr-approver", "if": told.on(["-leader-election", "$LEADER_ELECTION"], false)},
]

_approval(signer) := {"verbs": ["approve"], "on": ["signers.certificates.k8s.io"], "name": signer, "in": []}
