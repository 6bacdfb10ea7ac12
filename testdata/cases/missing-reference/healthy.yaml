# Provided by the cluster, the input, an operator or a Job; or optional; or left to the user.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      priorityClassName: system-node-critical
      volumes:
        - {name: csi, csi: {driver: secrets-store.csi.k8s.io, volumeAttributes: {secretProviderClass: vault}}}
        - {name: unused, secret: {secretName: absent}}
      containers:
        - name: main
          image: example/app:1.0
          envFrom:
            - secretRef: {name: held}
            - secretRef: {name: from-csi}
            - secretRef: {name: other}
            - secretRef: {name: issued}
            - secretRef: {name: db-app}
            - secretRef: {name: generated}
            - secretRef: {name: absent, optional: true}
            - configMapRef: {name: made-by-hand}
          env: [{name: MODE, valueFrom: {configMapKeyRef: {name: flags, key: mode}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: flags}
data: {mode: fast}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  volumeClaimTemplates: [{spec: {storageClassName: fast}}]
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: secrets-store.csi.x-k8s.io/v1
kind: SecretProviderClass
metadata: {name: vault}
spec: {secretObjects: [{secretName: from-csi}]}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: external}
spec: {target: {name: other}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: web}
spec: {secretName: issued}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: db}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: generator}
spec:
  template:
    metadata: {labels: {app: generator}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          args: [--secret-name=generated]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: work}
spec: {template: {spec: {nodeClassRef: {kind: EC2NodeClass, name: fips}}}}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: fips}
