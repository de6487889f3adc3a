# Realms on two databases, whose Wednesday needs no script. After the first apply, run
#
#   kubectl gss confirm g --new
#
# From then on, change the image. In the window each realm is told, drained, backed up, migrated and
# started for testing, until `kubectl gss reopen g 1-4`.
apiVersion: gss.dev/v1alpha1
kind: GameServerSet
metadata:
  name: g
spec:
  lastId: 4
  ordinals: {start: 1}
  shards:
  - {name: db, env: DB_HOST, values: [db-a, db-b]}
  serviceQualities: # the game answers {"online": 120}
  - {name: census, httpGet: {port: 8080, path: /census}, counters: true}
  maintenance:
    windows:
    - {schedule: "0 4 * * WED", duration: 2h, timeZone: Asia/Shanghai}
    notice: 10m
    drain: {counter: online, timeout: 5m}
    reopen: Manual
  updateStrategy:
    prePull: true # a mistyped tag stops nobody
    rollingUpdate: {maxUnavailable: 4}
  gameServerTemplate:
    spec:
      securityContext: &pod # as Pod Security's level "restricted" demands
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: game
        image: registry.example.com/game:1
        securityContext: &container {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
        volumeMounts:
        - {name: realm, mountPath: /etc/realm}
      volumes:
      - name: realm # the game counts down to stop-at, and sends its players off at Maintenance
        downwardAPI:
          items:
          - {path: access, fieldRef: {fieldPath: "metadata.annotations['gss.dev/access']"}}
          - {path: stop-at, fieldRef: {fieldPath: "metadata.annotations['gss.dev/stop-at']"}}
  jobs: # each gets GSS_SERVER_ID and DB_HOST, and runs while its realm is down
  - name: create-db
    before: [FirstStart]
    template:
      spec:
        template:
          spec:
            securityContext: *pod
            containers:
            - {name: db, image: registry.example.com/db-tools:1, args: [create], securityContext: *container}
  - name: backup
    before: [Update, Merge]
    maxParallel: 1
    perShard: db # one at a time on each database
    template:
      spec:
        template:
          spec:
            securityContext: *pod
            containers:
            - {name: db, image: registry.example.com/db-tools:1, args: [dump], securityContext: *container}
  - name: migrate
    before: [Update]
    imageFrom: game # the new image
    oneWay: true # the old one cannot read the data afterwards
    template:
      spec:
        template:
          spec:
            securityContext: *pod
            containers:
            - {name: migrate, args: [migrate], securityContext: *container}
  - name: restore # kubectl gss run g 3 --job restore --set AT=03:59 --revision REVISION
    template:
      spec:
        template:
          spec:
            securityContext: *pod
            containers:
            - {name: db, image: registry.example.com/db-tools:1, args: [restore, "$(AT)"], securityContext: *container}
