apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: wildcard}, spec: {serviceAccountName: wildcard, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: not-action}, spec: {serviceAccountName: not-action, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: one-denied}, spec: {serviceAccountName: one-denied, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: managed}, spec: {serviceAccountName: managed, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# expect failure missing-cloud-permission: Pod demo/read-only cannot call route53:ChangeResourceRecordSets as module.dns["read-only"].aws_iam_role.this
- {apiVersion: v1, kind: Pod, metadata: {name: read-only}, spec: {serviceAccountName: read-only, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# expect failure missing-cloud-permission: Pod demo/excepted cannot call route53:ChangeResourceRecordSets as module.dns["excepted"].aws_iam_role.this
- {apiVersion: v1, kind: Pod, metadata: {name: excepted}, spec: {serviceAccountName: excepted, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# expect failure missing-cloud-permission: Pod demo/denied cannot call route53:ChangeResourceRecordSets as module.dns["denied"].aws_iam_role.this
- {apiVersion: v1, kind: Pod, metadata: {name: denied}, spec: {serviceAccountName: denied, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# expect failure missing-cloud-permission: Pod demo/scoped cannot call route53:ListHostedZones as module.dns["scoped"].aws_iam_role.this
- {apiVersion: v1, kind: Pod, metadata: {name: scoped}, spec: {serviceAccountName: scoped, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# expect skipped missing-cloud-permission: Pod demo/unreadable: not checked whether it can call route53:ChangeResourceRecordSets, route53:ListHostedZones and route53:ListResourceRecordSets, since module.dns["unreadable"].aws_iam_policy.this could not be read
- {apiVersion: v1, kind: Pod, metadata: {name: unreadable}, spec: {serviceAccountName: unreadable, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# expect skipped missing-cloud-permission: Pod demo/unknown-arn: not checked whether it can call route53:ChangeResourceRecordSets, route53:ListHostedZones and route53:ListResourceRecordSets, since NotYetInvented could not be read
- {apiVersion: v1, kind: Pod, metadata: {name: unknown-arn}, spec: {serviceAccountName: unknown-arn, containers: [{name: main, image: external-dns, args: [--provider=aws]}]}}
# expect failure missing-cloud-permission: Pod demo/backup cannot call s3:PutObject as module.reader["backup"].aws_iam_role.this
# expect warning missing-cloud-permission: Pod demo/backup cannot call sns:Publish as module.reader["backup"].aws_iam_role.this
- {apiVersion: v1, kind: Pod, metadata: {name: backup}, spec: {serviceAccountName: backup, containers: [{name: main, image: example/app, command: [sh, -c, 'aws s3 cp s3://a/x s3://b/x; aws sns publish || true']}]}}
# expect failure missing-cloud-permission: Pod demo/secrets cannot call secretsmanager:GetSecretValue as module.reader["secrets"].aws_iam_role.this
- {apiVersion: v1, kind: Pod, metadata: {name: secrets}, spec: {serviceAccountName: secrets, containers: [{name: main, image: external-secrets/external-secrets}]}}
- {apiVersion: external-secrets.io/v1, kind: ClusterSecretStore, metadata: {name: secretsmanager}, spec: {provider: {aws: {service: SecretsManager}}}}
- {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: secretsmanager}, spec: {secretStoreRef: {kind: ClusterSecretStore, name: secretsmanager}, data: [{secretKey: a}]}}
- {apiVersion: external-secrets.io/v1, kind: ClusterSecretStore, metadata: {name: parameterstore}, spec: {provider: {aws: {service: ParameterStore}}}}
- {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: parameterstore}, spec: {secretStoreRef: {kind: ClusterSecretStore, name: parameterstore}, data: [{secretKey: a}]}}
