# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:18:34Z"
work: {"Job created":1,"Job's pod created":1,"g-3 created":1}
outcome:
  GameServerSet g: {"retired":"2:1,4:3,5:3","confirmation":"0","revision":"tft4gfncr2"}
  ControllerRevision g-tft4gfncr2: {"number":"1"}
  PersistentVolumeClaim data-g-1: {"volume":"pvc-e5d35c8f-a80e-4fb1-a614-11f314eb78de","mergedInto":""}
  PersistentVolumeClaim data-g-2: {"volume":"pvc-ce7ffda3-46ff-45c3-b0ff-ed4b7c576e96","mergedInto":"1"}
  PersistentVolumeClaim data-g-3: {"volume":"pvc-81851355-08a1-4e03-bc97-af9dc0c06b06","mergedInto":""}
  PersistentVolumeClaim data-g-4: {"volume":"pvc-76149951-06fe-49a8-90f4-be775b5aaf80","mergedInto":"3"}
  PersistentVolumeClaim data-g-5: {"volume":"pvc-68753526-3b5b-495e-8fd0-1c11b9116b59","mergedInto":"3"}
  Job g-merge-3-4: {"from":"4,5","claims":"data-g-3 data-g-4 data-g-5"}
  Pod g-1: {"node":"n1","revision":"tft4gfncr2","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":"data-g-1"}
  Pod g-3: {"node":"n3","revision":"tft4gfncr2","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"4,5","cpu":"","claims":"data-g-3"}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"tft4gfncr2","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"tft4gfncr2","address":"127.1.0.3:8002","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-failed-n1","uid":"ffd57fab-eb52-4a74-9c3d-087448a25304","labels":{"e2e.gss.dev/scenario":"merge-job-failed","kubernetes.io/hostname":"merge-job-failed-n1"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-failed-n2","uid":"4be9d401-ce51-4606-b473-5a96a84ae7af","labels":{"e2e.gss.dev/scenario":"merge-job-failed","kubernetes.io/hostname":"merge-job-failed-n2"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-failed-n3","uid":"2af53347-b629-456d-8c1d-4c5ef6c5790d","labels":{"e2e.gss.dev/scenario":"merge-job-failed","kubernetes.io/hostname":"merge-job-failed-n3"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-failed-n4","uid":"cf679755-e5fc-46ff-904f-aa5952708788","labels":{"e2e.gss.dev/scenario":"merge-job-failed","kubernetes.io/hostname":"merge-job-failed-n4"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-failed-n5","uid":"3178c51a-f593-4842-b211-f6b2e07eeb05","labels":{"e2e.gss.dev/scenario":"merge-job-failed","kubernetes.io/hostname":"merge-job-failed-n5"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "d2dzz6vmdp"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc","opened":"1-5","generation":4,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"sources":"4,5","replicas":2,"merges":[{"from":"4,5","into":3,"job":true,"failure":"Job g-merge-3-4 failed: Job has reached the specified backoff limit"}],"pool":"d992f3c9415e5fc0","poolAt":1798525098331}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "5dfef5c1-b226-40ad-99f4-e1f65e3293dc"
spec:
  gameServerTemplate:
    reclaimPolicy: "Delete"
    spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-job-failed"},"terminationGracePeriodSeconds":3600}
    volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  mergeJob: {"mountClaims":true,"template":{"spec":{"template":{"spec":{"containers":[{"image":"merge:fail","name":"merge"}]}}}}}
  merges: [{"from":[4,5],"into":3,"when":"Now"}]
  network: {"networkConf":[{"name":"ContainerPorts","value":"game:7777/UDP"}],"networkType":"Kubernetes-HostPort"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 2
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 1
  conditions:
    -
      lastTransitionTime: "2026-12-29T06:18:28Z"
      message: "the merge of 4,5 into 3: Job g-merge-3-4 failed: Job has reached the specified backoff limit. To give up, remove the entry and raise replicas. To try again, run: kubectl delete job g-merge-3-4 -n merge-job-failed --wait=false; 1 of 4 servers are Ready; 3 MergeFailed (g-3: the merge of 4,5 into 3: Job g-merge-3-4 failed: Job has reached the specified backoff limit. To give up, remove the entry and raise replicas. To try again, run: kubectl delete job g-merge-3-4 -n merge-job-failed --wait=false)"
      observedGeneration: 4
      reason: "MergeFailed"
      status: "False"
      type: "Ready"
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:18:30Z","observedGeneration":4,"reason":"Idle","status":"False","type":"Reconciling"}
    -
      lastTransitionTime: "2026-12-29T06:18:30Z"
      message: "the merge of 4,5 into 3: Job g-merge-3-4 failed: Job has reached the specified backoff limit. To give up, remove the entry and raise replicas. To try again, run: kubectl delete job g-merge-3-4 -n merge-job-failed --wait=false"
      observedGeneration: 4
      reason: "MergeFailed"
      status: "True"
      type: "Stalled"
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 1
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  merges: [{"from":[4,5],"into":3,"job":"g-merge-3-4","message":"Job g-merge-3-4 failed: Job has reached the specified backoff limit. To give up, remove the entry and raise replicas. To try again, run: kubectl delete job g-merge-3-4 -n merge-job-failed --wait=false","phase":"Failed"}]
  misplacedReplicas: 0
  observedGeneration: 4
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 1
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 1
  stoppedReplicas: 0
  updateRevision: "tft4gfncr2"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-tft4gfncr2","uid":"7d20a181-e0ed-481b-8175-aa9a4a800bb3","labels":{"controller-revision-hash":"tft4gfncr2","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc","controller":true,"blockOwnerDeletion":true}]}
data:
  spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-job-failed"},"terminationGracePeriodSeconds":3600}
  volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
revision: 1
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-68753526-3b5b-495e-8fd0-1c11b9116b59","uid":"828bd4af-570e-49c7-a8a5-688f65607cc0","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-68753526-3b5b-495e-8fd0-1c11b9116b59"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-failed","name":"data-g-5","uid":"68753526-3b5b-495e-8fd0-1c11b9116b59"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:20Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-76149951-06fe-49a8-90f4-be775b5aaf80","uid":"257c2aab-5d1c-41cd-a25f-f4bcb91ddbdf","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-76149951-06fe-49a8-90f4-be775b5aaf80"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-failed","name":"data-g-4","uid":"76149951-06fe-49a8-90f4-be775b5aaf80"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:21Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-81851355-08a1-4e03-bc97-af9dc0c06b06","uid":"b53965a4-149b-4df5-a4a2-a8a9e4f3c55d","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-81851355-08a1-4e03-bc97-af9dc0c06b06"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-failed","name":"data-g-3","uid":"81851355-08a1-4e03-bc97-af9dc0c06b06"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:20Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-ce7ffda3-46ff-45c3-b0ff-ed4b7c576e96","uid":"a3cd0446-f894-49c3-b535-d5a8fc19acef","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-ce7ffda3-46ff-45c3-b0ff-ed4b7c576e96"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-failed","name":"data-g-2","uid":"ce7ffda3-46ff-45c3-b0ff-ed4b7c576e96"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:21Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-e5d35c8f-a80e-4fb1-a614-11f314eb78de","uid":"83de56cd-c607-4d34-82df-f0739cc2f79f","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-e5d35c8f-a80e-4fb1-a614-11f314eb78de"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-failed","name":"data-g-1","uid":"e5d35c8f-a80e-4fb1-a614-11f314eb78de"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:20Z"}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-1"
  uid: "e5d35c8f-a80e-4fb1-a614-11f314eb78de"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-failed-n1","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-e5d35c8f-a80e-4fb1-a614-11f314eb78de","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-2"
  uid: "ce7ffda3-46ff-45c3-b0ff-ed4b7c576e96"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/merged-into":"1","pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-failed-n2","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-ce7ffda3-46ff-45c3-b0ff-ed4b7c576e96","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-3"
  uid: "81851355-08a1-4e03-bc97-af9dc0c06b06"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-failed-n3","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-81851355-08a1-4e03-bc97-af9dc0c06b06","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-4"
  uid: "76149951-06fe-49a8-90f4-be775b5aaf80"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-failed-n4","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-76149951-06fe-49a8-90f4-be775b5aaf80","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-5"
  uid: "68753526-3b5b-495e-8fd0-1c11b9116b59"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-failed-n5","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-68753526-3b5b-495e-8fd0-1c11b9116b59","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "batch/v1"
kind: "Job"
metadata:
  name: "g-merge-3-4"
  uid: "be86f67b-7e31-4af8-8e68-ef19b26a65c1"
  generation: 1
  labels: {"gss.dev/set":"g"}
  annotations: {"gss.dev/merged-from":"4,5","gss.dev/merged-into":"3"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc","controller":true,"blockOwnerDeletion":true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 0
  selector: {"matchLabels":{"batch.kubernetes.io/controller-uid":"be86f67b-7e31-4af8-8e68-ef19b26a65c1"}}
  manualSelector: false
  template:
    metadata:
      labels: {"batch.kubernetes.io/controller-uid":"be86f67b-7e31-4af8-8e68-ef19b26a65c1","batch.kubernetes.io/job-name":"g-merge-3-4","controller-uid":"be86f67b-7e31-4af8-8e68-ef19b26a65c1","gss.dev/merge-job":"g-merge-3-4","gss.dev/merge-set":"g","job-name":"g-merge-3-4"}
      annotations: {"cluster-autoscaler.kubernetes.io/safe-to-evict":"false","karpenter.sh/do-not-disrupt":"true"}
    spec:
      volumes: [{"name":"gss-merge-0","persistentVolumeClaim":{"claimName":"data-g-3"}},{"name":"gss-merge-1","persistentVolumeClaim":{"claimName":"data-g-4"}},{"name":"gss-merge-2","persistentVolumeClaim":{"claimName":"data-g-5"}}]
      containers:
        -
          name: "merge"
          image: "merge:fail"
          env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_MERGE_FROM","value":"4,5"},{"name":"GSS_MERGE_INTO","value":"3"}]
          resources: {}
          volumeMounts: [{"name":"gss-merge-0","mountPath":"/merge/3/data"},{"name":"gss-merge-1","mountPath":"/merge/4/data"},{"name":"gss-merge-2","mountPath":"/merge/5/data"}]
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
    - {"type":"FailureTarget","status":"True","lastProbeTime":"2026-12-29T06:18:30Z","lastTransitionTime":"2026-12-29T06:18:30Z","reason":"BackoffLimitExceeded","message":"Job has reached the specified backoff limit"}
    - {"type":"Failed","status":"True","lastProbeTime":"2026-12-29T06:18:30Z","lastTransitionTime":"2026-12-29T06:18:30Z","reason":"BackoffLimitExceeded","message":"Job has reached the specified backoff limit"}
  startTime: "2026-12-29T06:18:29Z"
  failed: 1
  terminating: 0
  uncountedTerminatedPods: {}
  ready: 0
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "107340d0-f55f-4bb5-8c98-ab5451304705"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"tft4gfncr2","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-job-failed-n1","node":"merge-job-failed-n1","rev":"tft4gfncr2","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc","controller":true,"blockOwnerDeletion":true}]
spec:
  volumes: [{"name":"data","persistentVolumeClaim":{"claimName":"data-g-1"}}]
  containers:
    -
      name: "game"
      image: "game:1"
      ports: [{"hostPort":8000,"containerPort":7777,"protocol":"UDP"}]
      env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"1"},{"name":"GSS_MERGED_IDS","value":"2"},{"name":"DB_HOST","value":"db-a"}]
      resources: {}
      terminationMessagePath: "/dev/termination-log"
      terminationMessagePolicy: "File"
      imagePullPolicy: "IfNotPresent"
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"merge-job-failed"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-job-failed-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-job-failed-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:24Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:24Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:24Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:24Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.20"
  podIPs: [{"ip":"127.64.0.20"}]
  startTime: "2026-12-29T06:18:24Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:24Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://107340d0-f55f-4bb5-8c98-ab5451304705-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-failed-n1","node":"merge-job-failed-n1","pod":"107340d0-f55f-4bb5-8c98-ab5451304705","rev":"tft4gfncr2","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"tft4gfncr2"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc"}]
  uid: "405569c0-d7e4-41b3-b55b-dfe47aa06e2d"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:24Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:24Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:21Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "merge-job-failed-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.20","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "merge-job-failed-n1"
  podIP: "127.64.0.20"
  revision: "tft4gfncr2"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-failed-n3","node":"merge-job-failed-n3","rev":"tft4gfncr2","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"tft4gfncr2"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc"}]
  uid: "87057278-1451-4b28-bbcf-e3616421b0f8"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:28Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:20Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-failed-n3"
  id: 3
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  overrides: "game: image=game:1-fix"
  revision: "tft4gfncr2"
  waiting: {"message":"the merge of 4,5 into 3: Job g-merge-3-4 failed: Job has reached the specified backoff limit. To give up, remove the entry and raise replicas. To try again, run: kubectl delete job g-merge-3-4 -n merge-job-failed --wait=false","reason":"MergeFailed"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-failed-n4","node":"merge-job-failed-n4","rev":"tft4gfncr2","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"tft4gfncr2"}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc"}]
  uid: "a4814e57-1f0f-45bb-b295-f4a24ba307ff"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:28Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:21Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-failed-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "tft4gfncr2"
  waiting: {"message":"the merge of 4,5 into 3: Job g-merge-3-4 failed: Job has reached the specified backoff limit. To give up, remove the entry and raise replicas. To try again, run: kubectl delete job g-merge-3-4 -n merge-job-failed --wait=false","reason":"MergeFailed"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-failed-n5","node":"merge-job-failed-n5","rev":"tft4gfncr2","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"tft4gfncr2"}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc"}]
  uid: "a8883e6f-b418-43b5-ad2a-47190ad62086"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.5:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:28Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:20Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-failed-n5"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "tft4gfncr2"
  waiting: {"message":"the merge of 4,5 into 3: Job g-merge-3-4 failed: Job has reached the specified backoff limit. To give up, remove the entry and raise replicas. To try again, run: kubectl delete job g-merge-3-4 -n merge-job-failed --wait=false","reason":"MergeFailed"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"ca547dcf-02e1-425c-b094-697a6e0605dd","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"5dfef5c1-b226-40ad-99f4-e1f65e3293dc","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
