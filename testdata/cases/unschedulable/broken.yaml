# Each workload asks for something that the nodes cannot give.
# expect failure unschedulable: Deployment demo/apart has room for 2 of its 3 replicas: its anti-affinity allows one for each kubernetes.io/hostname
# expect failure unschedulable: Deployment demo/gpu fits no node: it requests 1 of example.test/gpu, more than any has
# expect failure unschedulable: Deployment demo/intolerant fits no node: it does not tolerate system=true:NoSchedule
# expect failure unschedulable: Deployment demo/large fits no node: it requests 2500m of cpu, more than any has
# expect failure unschedulable: Deployment demo/many has room for 2 of its 3 replicas: the nodes that it may use hold no more
# expect failure unschedulable: Deployment demo/picky fits no node: none meets its nodeSelector and node affinity
# expect failure unschedulable: Deployment demo/port has room for 2 of its 3 replicas: its host port allows one on each node that can take it
# expect failure unschedulable: Deployment demo/scaled has room for 2 of its 4 replicas: its anti-affinity allows one for each kubernetes.io/hostname
# expect failure unschedulable: Deployment demo/spread has room for 2 of its 3 replicas: it must spread over kubernetes.io/hostname, and too few nodes can take it
apiVersion: apps/v1
kind: Deployment
metadata: {name: picky}
spec:
  template:
    metadata: {labels: {app: picky}}
    spec:
      nodeSelector: {disk: nvme}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: intolerant}
spec:
  template:
    metadata: {labels: {app: intolerant}}
    spec:
      nodeSelector: {kubernetes.io/hostname: c}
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
          resources: {limits: {cpu: 2500m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gpu}
spec:
  template:
    metadata: {labels: {app: gpu}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {limits: {example.test/gpu: 1}}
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
        - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: spread}}}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: port}
spec:
  replicas: 3
  template:
    metadata: {labels: {app: port}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          ports: [{containerPort: 80, hostPort: 80}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: many}
spec:
  replicas: 3
  template:
    metadata: {labels: {app: many}}
    spec:
      containers:
        - name: main
          image: example/app:1.0
          resources: {requests: {cpu: 1500m}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: scaled}
spec:
  template:
    metadata: {labels: {app: scaled}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: scaled}}}
      containers:
        - name: main
          image: example/app:1.0
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: scaled}
spec: {scaleTargetRef: {kind: Deployment, name: scaled}, minReplicas: 4, maxReplicas: 8}
