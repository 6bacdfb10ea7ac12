# The look-alikes of broken.yaml, which all fit.
apiVersion: apps/v1
kind: Deployment
metadata: {name: picky}
spec:
  template:
    metadata: {labels: {app: picky}}
    spec:
      nodeSelector: {disk: ssd}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: tolerant}
spec:
  template:
    metadata: {labels: {app: tolerant}}
    spec:
      nodeSelector: {kubernetes.io/hostname: c}
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: large}
spec:
  template:
    metadata: {labels: {app: large}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 500m}, limits: {cpu: 2500m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: apart}
spec:
  replicas: 3
  template:
    metadata: {labels: {app: apart}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: apart}}}
      tolerations: [{key: system, operator: Exists}]
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: apart-from-others}
spec:
  replicas: 3
  template:
    metadata: {labels: {app: apart-from-others}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: other}}}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: spread}
spec:
  replicas: 3
  template:
    metadata: {labels: {app: spread}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: spread}}, nodeTaintsPolicy: Honor}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: off-duty}
spec:
  replicas: 0
  template:
    metadata: {labels: {app: off-duty}}
    spec:
      nodeSelector: {disk: nvme}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: windows}
spec:
  template:
    metadata: {labels: {app: windows}}
    spec:
      nodeSelector: {kubernetes.io/os: windows}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: own-scheduler}
spec:
  template:
    metadata: {labels: {app: own-scheduler}}
    spec:
      nodeSelector: {disk: nvme}
      schedulerName: other
      containers:
        - name: main
          image: example/app:1.0
