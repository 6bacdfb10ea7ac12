# The constraints list the account under its old prefix.
# expect failure dangling-subject: SecurityContextConstraints agent names ServiceAccount demo/acme-node-agent, which nothing runs as, while ServiceAccount demo/rel-node-agent, the account of Deployment demo/rel-node-agent, goes without
apiVersion: v1
kind: ServiceAccount
metadata: {name: rel-node-agent}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rel-node-agent}
spec:
  template:
    spec:
      serviceAccountName: rel-node-agent
      containers:
        - name: main
          image: registry.example/acme/app:1.0.0
---
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: agent}
users: ["system:serviceaccount:demo:acme-node-agent"]
