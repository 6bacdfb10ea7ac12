apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: right}, spec: {serviceAccountName: right, containers: [{name: main, image: example/app}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: unknown-place}, spec: {serviceAccountName: unknown-place, containers: [{name: main, image: example/app}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: unrelated}, spec: {serviceAccountName: unrelated, containers: [{name: main, image: example/app}]}}
# expect failure cloud-identity: ServiceAccount demo/wrong-place gets no role, since module.pod_identity["wrong-place"].aws_eks_pod_identity_association.this is for elsewhere/wrong-place
- {apiVersion: v1, kind: Pod, metadata: {name: wrong-place}, spec: {serviceAccountName: wrong-place, containers: [{name: main, image: example/app}]}}
# expect failure cloud-identity: ServiceAccount demo/uploader gets no role, since module.pod_identity["uplaoder"].aws_eks_pod_identity_association.this is for demo/uplaoder
- {apiVersion: v1, kind: Pod, metadata: {name: uploader}, spec: {serviceAccountName: uploader, containers: [{name: main, image: example/app}]}}
# expect failure cloud-identity: ServiceAccount demo/rel-external-dns gets no role, since module.pod_identity["external-dns"].aws_eks_pod_identity_association.this is for demo/external-dns
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: rel-external-dns}}
- {apiVersion: v1, kind: Pod, metadata: {name: rel-external-dns}, spec: {serviceAccountName: rel-external-dns, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# An operator's name is often part of the names of the accounts that it makes.
- {apiVersion: v1, kind: Pod, metadata: {name: made}, spec: {serviceAccountName: made, containers: [{name: main, image: example/app}]}}
# expect failure cloud-identity: Pod demo/scaler runs Karpenter, which calls AWS, but ServiceAccount demo/scaler has no role
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: scaler}}
- {apiVersion: v1, kind: Pod, metadata: {name: scaler}, spec: {serviceAccountName: scaler, containers: [{name: main, image: karpenter/controller}]}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: keyed}}
- {apiVersion: v1, kind: Pod, metadata: {name: keyed}, spec: {serviceAccountName: keyed, containers: [{name: main, image: external-dns, args: [--provider=aws], env: [{name: AWS_PROFILE, value: dns}]}]}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: other-cloud}}
- {apiVersion: v1, kind: Pod, metadata: {name: other-cloud}, spec: {serviceAccountName: other-cloud, containers: [{name: main, image: external-dns, args: [--provider=google]}]}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: exact, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/exact"}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: pattern, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/pattern"}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: unknown, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/unknown"}}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: foreign, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/path/defined-elsewhere"}}}
# expect failure cloud-identity: ServiceAccount demo/literal cannot assume aws_iam_role.irsa["literal"], whose trust policy does not admit it
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: literal, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/literal"}}}
# expect failure cloud-identity: ServiceAccount demo/moved cannot assume aws_iam_role.irsa["moved"], whose trust policy does not admit it
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: moved, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/moved"}}}
