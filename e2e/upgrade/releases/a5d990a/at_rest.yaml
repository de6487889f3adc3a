# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:18:39Z"
work: {"g-1 stopped":1,"g-1 created":1,"g-3 stopped":1,"g-3 created":1,"g-4 created":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"88gcbt4ghj"}
  ControllerRevision g-88gcbt4ghj: {"number":"2"}
  ControllerRevision g-dggmsf8zgs: {"number":"1"}
  PersistentVolumeClaim data-g-1: {"volume":"pvc-13aef56d-60f4-4229-b407-5e30cb69ac7c","mergedInto":""}
  PersistentVolumeClaim data-g-2: {"volume":"pvc-46b2d6b9-4af9-430c-ab0f-5a85b165c4fc","mergedInto":"1"}
  PersistentVolumeClaim data-g-3: {"volume":"pvc-f9ec0302-4d20-4504-ab97-772a11b6260a","mergedInto":""}
  PersistentVolumeClaim data-g-4: {"volume":"pvc-0d80d3ce-1283-4884-8220-81ba288db36a","mergedInto":""}
  PersistentVolumeClaim data-g-5: {"volume":"pvc-93bb4f09-c3c3-432b-9ee9-ee65154fec89","mergedInto":""}
  Job g-merge-1-2: {"from":"2","claims":"data-g-1 data-g-2"}
  Pod g-1: {"node":"n1","revision":"dggmsf8zgs","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"100m","claims":"data-g-1"}
  Pod g-3: {"node":"n3","revision":"dggmsf8zgs","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"","cpu":"","claims":"data-g-3"}
  Pod g-4: {"node":"n4","revision":"dggmsf8zgs","images":"game:1","hotfixes":"","hostPorts":"8003","shard":"db-b","mergedIds":"","cpu":"","claims":"data-g-4"}
  Pod g-5: {"node":"n5","revision":"88gcbt4ghj","images":"game:1","hotfixes":"","hostPorts":"8004","shard":"db-c","mergedIds":"","cpu":"","claims":"data-g-5"}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"dggmsf8zgs","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"dggmsf8zgs","address":"127.1.0.3:8002","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n4","revision":"dggmsf8zgs","address":"127.1.0.4:8003","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"Allocated","home":"n5","revision":"88gcbt4ghj","address":"127.1.0.5:8004","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"at-rest-n1","uid":"ceb56bf5-3ce6-4827-acb0-6337b9c9ad23","labels":{"e2e.gss.dev/scenario":"at-rest","kubernetes.io/hostname":"at-rest-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:16Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"at-rest-n2","uid":"17c5656c-bc6d-4a47-89e2-a19a9de0d7ac","labels":{"e2e.gss.dev/scenario":"at-rest","kubernetes.io/hostname":"at-rest-n2"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:16Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"at-rest-n3","uid":"becd1b6a-0477-437c-9930-895866cbcdf0","labels":{"e2e.gss.dev/scenario":"at-rest","kubernetes.io/hostname":"at-rest-n3"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"at-rest-n4","uid":"4feb0d33-04b0-401d-af17-5467ceeabdd2","labels":{"e2e.gss.dev/scenario":"at-rest","kubernetes.io/hostname":"at-rest-n4"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"at-rest-n5","uid":"ed767615-49ab-4114-86e9-63f0ffc99bf7","labels":{"e2e.gss.dev/scenario":"at-rest","kubernetes.io/hostname":"at-rest-n5"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "6p6dv5mw2b"
    gss.dev/confirm: "0"
    gss.dev/rebalance: "trigger-1"
    gss.dev/record: '{"uid":"8293df66-fc38-465c-b310-985d9ae276d1","opened":"1-5","generation":6,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"trigger":"trigger-1","pool":"753df9bbd4e590d4","poolAt":1798525098642}'
    gss.dev/retired: "2:1"
  generation: 6
  name: "g"
  uid: "8293df66-fc38-465c-b310-985d9ae276d1"
spec:
  gameServerTemplate:
    reclaimPolicy: "Delete"
    spec: {"automountServiceAccountToken":false,"containers":[{"args":["--season=2"],"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"at-rest"},"terminationGracePeriodSeconds":3600}
    volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"},"windows":[{"duration":"4h","start":"2026-12-30T06:18:36Z"}]}
  mergeJob: {"mountClaims":true,"template":{"spec":{"template":{"spec":{"containers":[{"image":"merge:1","name":"merge"}]}}}}}
  network: {"networkConf":[{"name":"ContainerPorts","value":"game:7777/UDP"}],"networkType":"Kubernetes-HostPort"}
  ordinals: {"start":1}
  placement:
    dropFromPoolAfterSeconds: 900
    hostPathIsData: true
    method: "Pin"
    pools: [{"containers":[{"name":"game","resources":{"requests":{"cpu":"100m"}}}],"ids":["1"],"name":"cold","nodeSelector":{"matchLabels":{"kubernetes.io/hostname":"at-rest-n1"}}}]
    spread: {"consecutive":2,"mode":"Preferred"}
    topologyKey: "kubernetes.io/hostname"
    unschedulableTimeoutSeconds: 30
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]}]
  stoppedIds: [4]
  updateStrategy: {"rollingUpdate":{"maxUnavailable":1,"minReadySeconds":0,"partition":3,"paused":false,"podUpdatePolicy":"ReCreate"},"type":"RollingUpdate"}
status:
  availableReplicas: 3
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:18:35Z","message":"3 of 3 servers are Ready","observedGeneration":6,"reason":"AllReady","status":"True","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:18:19Z","observedGeneration":6,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:18:32Z","message":"3 servers are out of date; 3 Partition (g-1: updateStrategy.rollingUpdate.partition keeps it as it is)","observedGeneration":6,"reason":"Partition","status":"False","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:18:35Z","observedGeneration":6,"reason":"Idle","status":"False","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:18:19Z","observedGeneration":6,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:18:19Z","observedGeneration":6,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 3
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 0
  nextWindow: "2026-12-30T06:18:36Z"
  observedGeneration: 6
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 3
  rebalance: {"held":0,"moving":0,"phase":"Balanced","trigger":"trigger-1","triggerActive":false}
  replicas: 3
  stoppedReplicas: 1
  updateRevision: "88gcbt4ghj"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-88gcbt4ghj","uid":"9021e7ad-fa1d-4b94-ade8-8058626e35fb","labels":{"controller-revision-hash":"88gcbt4ghj","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1","controller":true,"blockOwnerDeletion":true}]}
data:
  spec: {"automountServiceAccountToken":false,"containers":[{"args":["--season=2"],"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"at-rest"},"terminationGracePeriodSeconds":3600}
  volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
revision: 2
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-dggmsf8zgs","uid":"ba0fa03d-51f3-479f-b1e4-be7c39ed00f5","labels":{"controller-revision-hash":"dggmsf8zgs","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"at-rest"},"terminationGracePeriodSeconds":3600},"volumeClaimTemplates":[{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]}
revision: 1
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-0d80d3ce-1283-4884-8220-81ba288db36a","uid":"84724d4d-30bc-48d5-ba96-e9cc12979ee3","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-0d80d3ce-1283-4884-8220-81ba288db36a"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"at-rest","name":"data-g-4","uid":"0d80d3ce-1283-4884-8220-81ba288db36a"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:23Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-13aef56d-60f4-4229-b407-5e30cb69ac7c","uid":"b187dc79-fe2f-4655-9774-e64b82bd347b","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-13aef56d-60f4-4229-b407-5e30cb69ac7c"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"at-rest","name":"data-g-1","uid":"13aef56d-60f4-4229-b407-5e30cb69ac7c"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:22Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-46b2d6b9-4af9-430c-ab0f-5a85b165c4fc","uid":"4e95d88c-dae6-41c9-a914-92ea7f1f7f80","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-46b2d6b9-4af9-430c-ab0f-5a85b165c4fc"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"at-rest","name":"data-g-2","uid":"46b2d6b9-4af9-430c-ab0f-5a85b165c4fc"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:22Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-93bb4f09-c3c3-432b-9ee9-ee65154fec89","uid":"af8f9e50-573f-4123-89b9-a3981b394207","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-93bb4f09-c3c3-432b-9ee9-ee65154fec89"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"at-rest","name":"data-g-5","uid":"93bb4f09-c3c3-432b-9ee9-ee65154fec89"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:23Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-f9ec0302-4d20-4504-ab97-772a11b6260a","uid":"3a7beb3c-c843-441a-b703-47f2dac9d2d2","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-f9ec0302-4d20-4504-ab97-772a11b6260a"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"at-rest","name":"data-g-3","uid":"f9ec0302-4d20-4504-ab97-772a11b6260a"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:22Z"}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-1"
  uid: "13aef56d-60f4-4229-b407-5e30cb69ac7c"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"at-rest-n1","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-13aef56d-60f4-4229-b407-5e30cb69ac7c","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-2"
  uid: "46b2d6b9-4af9-430c-ab0f-5a85b165c4fc"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/merged-into":"1","pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"at-rest-n2","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-46b2d6b9-4af9-430c-ab0f-5a85b165c4fc","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-3"
  uid: "f9ec0302-4d20-4504-ab97-772a11b6260a"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"at-rest-n3","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-f9ec0302-4d20-4504-ab97-772a11b6260a","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-4"
  uid: "0d80d3ce-1283-4884-8220-81ba288db36a"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"at-rest-n4","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-0d80d3ce-1283-4884-8220-81ba288db36a","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-5"
  uid: "93bb4f09-c3c3-432b-9ee9-ee65154fec89"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"at-rest-n5","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-93bb4f09-c3c3-432b-9ee9-ee65154fec89","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "batch/v1"
kind: "Job"
metadata:
  name: "g-merge-1-2"
  uid: "87b6a0ea-c8a2-4f16-986c-2397a4a08293"
  generation: 1
  labels: {"gss.dev/set":"g"}
  annotations: {"gss.dev/merged-from":"2","gss.dev/merged-into":"1"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1","controller":true,"blockOwnerDeletion":true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 0
  selector: {"matchLabels":{"batch.kubernetes.io/controller-uid":"87b6a0ea-c8a2-4f16-986c-2397a4a08293"}}
  manualSelector: false
  template:
    metadata:
      labels: {"batch.kubernetes.io/controller-uid":"87b6a0ea-c8a2-4f16-986c-2397a4a08293","batch.kubernetes.io/job-name":"g-merge-1-2","controller-uid":"87b6a0ea-c8a2-4f16-986c-2397a4a08293","gss.dev/merge-job":"g-merge-1-2","gss.dev/merge-set":"g","job-name":"g-merge-1-2"}
      annotations: {"cluster-autoscaler.kubernetes.io/safe-to-evict":"false","karpenter.sh/do-not-disrupt":"true"}
    spec:
      volumes: [{"name":"gss-merge-0","persistentVolumeClaim":{"claimName":"data-g-1"}},{"name":"gss-merge-1","persistentVolumeClaim":{"claimName":"data-g-2"}}]
      containers:
        -
          name: "merge"
          image: "merge:1"
          env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_MERGE_FROM","value":"2"},{"name":"GSS_MERGE_INTO","value":"1"}]
          resources: {}
          volumeMounts: [{"name":"gss-merge-0","mountPath":"/merge/1/data"},{"name":"gss-merge-1","mountPath":"/merge/2/data"}]
          terminationMessagePath: "/dev/termination-log"
          terminationMessagePolicy: "File"
          imagePullPolicy: "IfNotPresent"
      restartPolicy: "Never"
      terminationGracePeriodSeconds: 30
      dnsPolicy: "ClusterFirst"
      securityContext: {}
      schedulerName: "default-scheduler"
  completionMode: "NonIndexed"
  suspend: false
  podReplacementPolicy: "Failed"
status:
  conditions:
    - {"type":"SuccessCriteriaMet","status":"True","lastProbeTime":"2026-12-29T06:18:27Z","lastTransitionTime":"2026-12-29T06:18:27Z","reason":"CompletionsReached","message":"Reached expected number of succeeded pods"}
    - {"type":"Complete","status":"True","lastProbeTime":"2026-12-29T06:18:27Z","lastTransitionTime":"2026-12-29T06:18:27Z","reason":"CompletionsReached","message":"Reached expected number of succeeded pods"}
  startTime: "2026-12-29T06:18:25Z"
  completionTime: "2026-12-29T06:18:27Z"
  succeeded: 1
  terminating: 0
  uncountedTerminatedPods: {}
  ready: 0
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "0d9b9cc6-4ec8-4fe7-91b1-77e3813e09ae"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"dggmsf8zgs","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"at-rest-n1","pool":"cold","node":"at-rest-n1","rev":"dggmsf8zgs","env":"DB_HOST=db-a","overrides":"{\"containers\":[{\"name\":\"game\",\"resources\":{\"requests\":{\"cpu\":\"100m\"}}}]}","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1","controller":true,"blockOwnerDeletion":true}]
spec:
  volumes: [{"name":"data","persistentVolumeClaim":{"claimName":"data-g-1"}}]
  containers:
    -
      name: "game"
      image: "game:1"
      ports: [{"hostPort":8000,"containerPort":7777,"protocol":"UDP"}]
      env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"1"},{"name":"GSS_MERGED_IDS","value":"2"},{"name":"DB_HOST","value":"db-a"}]
      resources: {"requests":{"cpu":"100m"}}
      terminationMessagePath: "/dev/termination-log"
      terminationMessagePolicy: "File"
      imagePullPolicy: "IfNotPresent"
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"at-rest"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "at-rest-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["at-rest-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:27Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:27Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:27Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:27Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.25"
  podIPs: [{"ip":"127.64.0.25"}]
  startTime: "2026-12-29T06:18:27Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:27Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://0d9b9cc6-4ec8-4fe7-91b1-77e3813e09ae-game-0","started":true,"allocatedResources":{"cpu":"100m"},"resources":{"requests":{"cpu":"100m"}}}]
  qosClass: "Burstable"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "fdc09b84-e794-44d1-8659-487156218a9b"
  generation: 2
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"dggmsf8zgs","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"at-rest-n3","rev":"dggmsf8zgs","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1","controller":true,"blockOwnerDeletion":true}]
spec:
  volumes: [{"name":"data","persistentVolumeClaim":{"claimName":"data-g-3"}}]
  containers:
    -
      name: "game"
      image: "game:1-fix"
      ports: [{"hostPort":8002,"containerPort":7777,"protocol":"UDP"}]
      env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"3"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-a"}]
      resources: {}
      terminationMessagePath: "/dev/termination-log"
      terminationMessagePolicy: "File"
      imagePullPolicy: "IfNotPresent"
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"at-rest"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "at-rest-n3"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["at-rest-n3"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:23Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:23Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:23Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:23Z"}
  hostIP: "127.1.0.3"
  podIP: "127.64.0.15"
  podIPs: [{"ip":"127.64.0.15"}]
  startTime: "2026-12-29T06:18:23Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:31Z"}},"lastState":{},"ready":true,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://fdc09b84-e794-44d1-8659-487156218a9b-game-1","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "a083f2cf-3983-4104-bacf-731e31481891"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"5","controller-revision-hash":"88gcbt4ghj","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"Allocated","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"5","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-5"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"at-rest-n5","node":"at-rest-n5","rev":"88gcbt4ghj","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1","controller":true,"blockOwnerDeletion":true}]
spec:
  volumes: [{"name":"data","persistentVolumeClaim":{"claimName":"data-g-5"}}]
  containers:
    -
      name: "game"
      image: "game:1"
      args: ["--season=2"]
      ports: [{"hostPort":8004,"containerPort":7777,"protocol":"UDP"}]
      env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"5"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-c"}]
      resources: {}
      terminationMessagePath: "/dev/termination-log"
      terminationMessagePolicy: "File"
      imagePullPolicy: "IfNotPresent"
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"at-rest"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "at-rest-n5"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["at-rest-n5"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:33Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:33Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:33Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:33Z"}
  hostIP: "127.1.0.5"
  podIP: "127.64.0.29"
  podIPs: [{"ip":"127.64.0.29"}]
  startTime: "2026-12-29T06:18:33Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:33Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://a083f2cf-3983-4104-bacf-731e31481891-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"at-rest-n1","pool":"cold","node":"at-rest-n1","pod":"0d9b9cc6-4ec8-4fe7-91b1-77e3813e09ae","rev":"dggmsf8zgs","env":"DB_HOST=db-a","overrides":"{\"containers\":[{\"name\":\"game\",\"resources\":{\"requests\":{\"cpu\":\"100m\"}}}]}","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"dggmsf8zgs"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1"}]
  uid: "5ea63b94-a6b8-4dd0-a222-028aa0212253"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:27Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:27Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:23Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "at-rest-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.25","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "at-rest-n1"
  podIP: "127.64.0.25"
  pool: "cold"
  revision: "dggmsf8zgs"
  waiting: {"message":"updateStrategy.rollingUpdate.partition keeps it as it is","reason":"Partition"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"at-rest-n3","node":"at-rest-n3","pod":"fdc09b84-e794-44d1-8659-487156218a9b","rev":"dggmsf8zgs","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"dggmsf8zgs"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1"}]
  uid: "23a344f7-2dfe-4071-809d-48cfb73b24d4"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:23Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:23Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:22Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "at-rest-n3"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.15","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "at-rest-n3"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.15"
  revision: "dggmsf8zgs"
  waiting: {"message":"updateStrategy.rollingUpdate.partition keeps it as it is","reason":"Partition"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"at-rest-n4","node":"at-rest-n4","rev":"dggmsf8zgs","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"dggmsf8zgs","stopped":true}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1"}]
  uid: "3fcde79d-f55f-4e9a-8b38-656c11b7cb6f"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:35Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:23Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Stopped"
  desiredState: "Stopped"
  home: "at-rest-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "dggmsf8zgs"
  waiting: {"message":"its id is in stoppedIds","reason":"Stopped"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"at-rest-n5","node":"at-rest-n5","pod":"a083f2cf-3983-4104-bacf-731e31481891","rev":"88gcbt4ghj","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"88gcbt4ghj"}'
  generation: 2
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1"}]
  uid: "edd22182-ea66-49f5-a4f2-101e30732678"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"Allocated","updatePriority":0}
status:
  address: "127.1.0.5:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:33Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:33Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:23Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "at-rest-n5"
  id: 5
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.29","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "at-rest-n5"
  podIP: "127.64.0.29"
  revision: "88gcbt4ghj"
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"c422bccc-cf7f-4422-8599-6ea8369720d9","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8293df66-fc38-465c-b310-985d9ae276d1","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
