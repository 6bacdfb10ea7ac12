# expect failure cloud-identity: ServiceAccount demo/no-account has the role-arn annotation "arn:aws:iam:::role/app", which is no role's ARN, so its pods get no role from it
# expect warning cloud-identity: ServiceAccount demo/empty has an empty role-arn annotation, so its pods get no role from it
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: no-account, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam:::role/app"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: empty, annotations: {eks.amazonaws.com/role-arn: ""}}}
