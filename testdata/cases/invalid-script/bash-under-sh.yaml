# expect warning invalid-script: Job demo/setup: the script of container main uses `$SECONDS` under sh
apiVersion: batch/v1
kind: Job
metadata: {name: setup}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example/app:1.0
          command:
            - sh
            - -ec
            - |
              until probe; do
                if [ "$SECONDS" -gt "$(LIMIT)" ]; then
                  exit 1
                fi
              done
          env: [{name: LIMIT, value: "60"}]
