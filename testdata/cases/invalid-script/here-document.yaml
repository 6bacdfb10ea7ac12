# expect warning invalid-script: Job demo/setup: the script of container main never closes a here-document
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
              cat >/etc/app.conf <<END
                port = 80
                END
              app
          env: [{name: LIMIT, value: "60"}]
