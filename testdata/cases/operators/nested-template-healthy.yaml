# A policy's pattern names no account of its own.
apiVersion: kyverno.io/v1
kind: Policy
metadata: {name: main}
spec: {rules: [{name: account, validate: {pattern: {spec: {template: {spec: {serviceAccountName: serach}}}}}}]}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: search}}
