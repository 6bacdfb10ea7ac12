# One alias floats, and one is pinned.
# expect warning floating-version: EC2NodeClass floating takes the AMI al2023@latest, so its nodes are replaced whenever a new one is published
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: floating}
spec: {amiSelectorTerms: [{alias: al2023@latest}]}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: pinned}
spec: {amiSelectorTerms: [{alias: al2023@v20250101}]}
