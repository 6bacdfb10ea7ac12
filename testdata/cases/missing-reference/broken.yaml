# Nothing provides what these name.
# expect failure missing-reference: Deployment demo/keyed needs the key mood of ConfigMap demo/flags
# expect failure missing-reference: Deployment demo/renamed needs Secret demo/external, which nothing provides
# expect failure missing-reference: Deployment demo/slipped needs ConfigMap demo/setings, which nothing provides
# expect failure missing-reference: Deployment demo/unmounted needs Secret demo/from-csi, which nothing provides
# expect failure missing-reference: Deployment demo/urgent needs PriorityClass higher, which nothing provides
# expect failure missing-reference: Deployment demo/web needs Secret demo/tls, which nothing provides
# expect failure missing-reference: StatefulSet demo/db needs StorageClass faster, which nothing provides
# expect warning missing-reference: NodePool work needs EC2NodeClass fips, which nothing provides
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: data, secret: {secretName: tls}}]
      containers:
        - name: main
          image: example/app:1.0
          volumeMounts: [{name: data, mountPath: /data}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: keyed}
spec:
  template:
    metadata: {labels: {app: keyed}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          env: [{name: MODE, valueFrom: {configMapKeyRef: {name: flags, key: mood}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: flags}
data: {mode: fast}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: slipped}
spec:
  template:
    metadata: {labels: {app: slipped}}
    spec:
      volumes: [{name: data, configMap: {name: setings}}]
      containers:
        - name: main
          image: example/app:1.0
          volumeMounts: [{name: data, mountPath: /data}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: urgent}
spec:
  template:
    metadata: {labels: {app: urgent}}
    spec:
      priorityClassName: higher
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  volumeClaimTemplates: [{spec: {storageClassName: faster}}]
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: unmounted}
spec:
  template:
    metadata: {labels: {app: unmounted}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          envFrom:
            - secretRef: {name: from-csi}
---
apiVersion: secrets-store.csi.x-k8s.io/v1
kind: SecretProviderClass
metadata: {name: vault}
spec: {secretObjects: [{secretName: from-csi}]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: work}
spec: {template: {spec: {nodeClassRef: {kind: EC2NodeClass, name: fips}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: renamed}
spec:
  template:
    metadata: {labels: {app: renamed}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          envFrom:
            - secretRef: {name: external}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: external}
spec: {target: {name: other}}
