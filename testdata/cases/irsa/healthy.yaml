---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: plain, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/app"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: with-path, annotations: {eks.amazonaws.com/role-arn: "arn:aws-us-gov:iam::111122223333:role/team/app"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: filled-later, annotations: {eks.amazonaws.com/role-arn: "${ROLE_ARN}"}}}
