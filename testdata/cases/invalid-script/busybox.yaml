apiVersion: batch/v1
kind: Job
metadata: {name: setup}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command:
            - sh
            - -ec
            - |
              set -o pipefail
              [[ -f /ready ]] || exit 1
          env: [{name: LIMIT, value: "60"}]
