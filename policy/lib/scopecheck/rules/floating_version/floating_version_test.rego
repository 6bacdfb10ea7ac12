package lib.scopecheck.rules.floating_version_test

import data.lib.scopecheck.rules.floating_version
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := floating_version.findings with input as given
}

node_class(alias) := testing.release([{
	"apiVersion": "karpenter.k8s.aws/v1", "kind": "EC2NodeClass", "metadata": {"name": "general"},
	"spec": {"amiSelectorTerms": [{"alias": alias}]},
}])

chart_following(revision) := object.union({"context": {"appVersion": "1"}}, testing.release([{
	"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "shop"},
	"spec": {"source": {"repoURL": "https://git.example.com/shop", "targetRevision": revision}},
}]))

test_the_latest_image if {
	findings := floating_version.findings with input as node_class("al2023@latest")
	findings == {{
		"level": "warning",
		"object": "EC2NodeClass//general",
		"summary": "EC2NodeClass general takes the AMI al2023@latest, so its nodes are replaced whenever a new one is published",
		"fix": "name a release, as in al2023@VERSION",
		"at": {"document": 0, "path": ["spec", "amiSelectorTerms", 0]},
	}}
}

test_a_branch_or_a_range if {
	every revision in ["main", "1.2.x", "^1.2.3"] {
		found(chart_following(revision)) == {sprintf("warning: Application demo/shop follows %s of git.example.com/shop, so what it deploys can change without a commit here", [revision])}
	}
}

test_what_is_pinned if {
	found(node_class("al2023@v20250101")) == set()
	every revision in ["v1.2.3", "0a1b2c3d", "refs/tags/stable"] {
		found(chart_following(revision)) == set()
	}
}
