package lib.scopecheck.rules.cloud_identity_test

import data.lib.scopecheck.rules.cloud_identity
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := cloud_identity.findings with input as given
}

with_role(arn) := testing.release([wired.annotated(testing.account("shop"), {"eks.amazonaws.com/role-arn": arn}), wired.running("shop", "shop")])

test_an_annotation_that_names_no_role if {
	findings := cloud_identity.findings with input as with_role("arn:aws:iam:::role/shop")
	findings == {{
		"level": "failure",
		"object": "ServiceAccount/demo/shop",
		"summary": `ServiceAccount demo/shop has the role-arn annotation "arn:aws:iam:::role/shop", which is no role's ARN, so its pods get no role from it`,
		"fix": "set eks.amazonaws.com/role-arn to arn:aws:iam::ACCOUNT:role/NAME, or leave it out",
		"key": "annotation",
		"workloads": ["Deployment/demo/shop"],
		"at": {"document": 0, "path": ["metadata", "annotations", "eks.amazonaws.com/role-arn"]},
	}}
}

test_a_role_or_a_placeholder_for_one if {
	found(with_role("arn:aws:iam::123456789012:role/shop")) == set()
	found(with_role("${ROLE_ARN}")) == set()
}
