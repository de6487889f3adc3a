# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:19:11Z"
work: {"Job created":1,"Job's pod created":1,"g-3 created":1}
outcome:
  GameServerSet g: {"retired":"2:1,4:3,5:3","confirmation":"2","revision":"zkpxhwrd6w"}
  ControllerRevision g-zkpxhwrd6w: {"number":"1"}
  PersistentVolumeClaim data-g-1: {"volume":"pvc-be556499-5e14-4e83-8289-0f9ee1540a81","mergedInto":""}
  PersistentVolumeClaim data-g-2: {"volume":"pvc-69445659-8519-4770-b5db-99b1d20edf3f","mergedInto":"1"}
  PersistentVolumeClaim data-g-3: {"volume":"pvc-1b2c51fb-9d68-4a20-b8a8-189870617d28","mergedInto":""}
  PersistentVolumeClaim data-g-4: {"volume":"pvc-154133fb-b4e7-4eae-a40f-c607851bf34a","mergedInto":"3"}
  PersistentVolumeClaim data-g-5: {"volume":"pvc-45f5aed9-449e-48d5-a030-51225bff42e5","mergedInto":"3"}
  Job g-merge-3-4: {"from":"4,5","claims":"data-g-3"}
  Pod g-1: {"node":"n1","revision":"zkpxhwrd6w","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":"data-g-1"}
  Pod g-3: {"node":"n2","revision":"zkpxhwrd6w","images":"game:1","hotfixes":"","hostPorts":"8001","shard":"db-a","mergedIds":"4,5","cpu":"","claims":"data-g-3"}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"zkpxhwrd6w","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"","opsState":"None","home":"n2","revision":"zkpxhwrd6w","address":"127.1.0.2:8001","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-restored-n1","uid":"13e8ce82-f4bc-4b17-9124-120ab0ab4c30","labels":{"e2e.gss.dev/scenario":"merge-restored","kubernetes.io/hostname":"merge-restored-n1"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-restored-n2","uid":"9696d970-7262-440e-bffc-fab9c31e83b7","labels":{"e2e.gss.dev/scenario":"merge-restored","kubernetes.io/hostname":"merge-restored-n2"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-restored-n3","uid":"48f92292-0484-413e-a9ab-f4fa3cb81b11","labels":{"e2e.gss.dev/scenario":"merge-restored","kubernetes.io/hostname":"merge-restored-n3"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-restored-n4","uid":"f7144383-7610-4d5e-89de-20d28c61c573","labels":{"e2e.gss.dev/scenario":"merge-restored","kubernetes.io/hostname":"merge-restored-n4"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-restored-n5","uid":"d7f6100c-f981-4d49-8fd0-7180da3fcdf0","labels":{"e2e.gss.dev/scenario":"merge-restored","kubernetes.io/hostname":"merge-restored-n5"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "sqsd7cb8kr"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"32c70f0f-f498-46a3-b65c-44c9f8a116a8","opened":"1-5","generation":1,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"sources":"4,5","replicas":2,"merges":[{"from":"4,5","into":3,"job":true,"failure":"the set was restored in the middle of this merge"}],"pool":"f6b4fdeb86e8be5d","poolAt":1798525129139}'
    gss.dev/retired: "2:1"
  generation: 1
  name: "g"
  uid: "32c70f0f-f498-46a3-b65c-44c9f8a116a8"
spec:
  gameServerTemplate:
    reclaimPolicy: "Delete"
    spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-restored"},"terminationGracePeriodSeconds":3600}
    volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  mergeJob: {"mountClaims":true,"template":{"spec":{"template":{"spec":{"containers":[{"image":"merge:1","name":"merge"}]}}}}}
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
      lastTransitionTime: "2026-12-29T06:19:06Z"
      message: "the merge of 4,5 into 3: the set was restored in the middle of this merge, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-restored --overwrite gss.dev/confirm=1; 1 of 2 servers are Ready; 1 MergeFailed (g-3: the merge of 4,5 into 3: the set was restored in the middle of this merge, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-restored --overwrite gss.dev/confirm=1)"
      observedGeneration: 1
      reason: "MergeFailed"
      status: "False"
      type: "Ready"
    - {"lastTransitionTime":"2026-12-29T06:19:06Z","observedGeneration":1,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:19:06Z","observedGeneration":1,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:19:06Z","observedGeneration":1,"reason":"Idle","status":"False","type":"Reconciling"}
    -
      lastTransitionTime: "2026-12-29T06:19:06Z"
      message: "the merge of 4,5 into 3: the set was restored in the middle of this merge, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-restored --overwrite gss.dev/confirm=1"
      observedGeneration: 1
      reason: "MergeFailed"
      status: "True"
      type: "Stalled"
    - {"lastTransitionTime":"2026-12-29T06:19:06Z","observedGeneration":1,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 1
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  merges:
    -
      from: [4,5]
      into: 3
      job: "g-merge-3-4"
      message: "the set was restored in the middle of this merge, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-restored --overwrite gss.dev/confirm=1"
      phase: "Failed"
  misplacedReplicas: 0
  observedGeneration: 1
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 1
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 1
  stoppedReplicas: 0
  updateRevision: "zkpxhwrd6w"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-zkpxhwrd6w","uid":"b16f4164-b0b9-486c-8a91-8068eaced292","labels":{"controller-revision-hash":"zkpxhwrd6w","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"32c70f0f-f498-46a3-b65c-44c9f8a116a8","controller":true,"blockOwnerDeletion":true}]}
data:
  spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-restored"},"terminationGracePeriodSeconds":3600}
  volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
revision: 1
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-154133fb-b4e7-4eae-a40f-c607851bf34a","uid":"e73b1e26-1830-4b62-bbc3-272408221c1f","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-154133fb-b4e7-4eae-a40f-c607851bf34a"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-restored","name":"data-g-4","uid":"154133fb-b4e7-4eae-a40f-c607851bf34a"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:51Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-1b2c51fb-9d68-4a20-b8a8-189870617d28","uid":"48128576-9993-420d-aec0-fabbd4bf452f","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-1b2c51fb-9d68-4a20-b8a8-189870617d28"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-restored","name":"data-g-3","uid":"1b2c51fb-9d68-4a20-b8a8-189870617d28"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:50Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-45f5aed9-449e-48d5-a030-51225bff42e5","uid":"9761f2c1-d6a1-4ecd-a00e-6c5df15d580c","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-45f5aed9-449e-48d5-a030-51225bff42e5"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-restored","name":"data-g-5","uid":"45f5aed9-449e-48d5-a030-51225bff42e5"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:50Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-69445659-8519-4770-b5db-99b1d20edf3f","uid":"2cb779a9-a93a-4741-a677-ba8be1dfc13d","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-69445659-8519-4770-b5db-99b1d20edf3f"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-restored","name":"data-g-2","uid":"69445659-8519-4770-b5db-99b1d20edf3f"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:50Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-be556499-5e14-4e83-8289-0f9ee1540a81","uid":"538d02e4-ffd4-4988-a3f3-5622e690a735","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-be556499-5e14-4e83-8289-0f9ee1540a81"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-restored","name":"data-g-1","uid":"be556499-5e14-4e83-8289-0f9ee1540a81"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:51Z"}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-1"
  uid: "be556499-5e14-4e83-8289-0f9ee1540a81"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-restored-n1","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-be556499-5e14-4e83-8289-0f9ee1540a81","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-2"
  uid: "69445659-8519-4770-b5db-99b1d20edf3f"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/merged-into":"1","pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-restored-n2","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-69445659-8519-4770-b5db-99b1d20edf3f","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-3"
  uid: "1b2c51fb-9d68-4a20-b8a8-189870617d28"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-restored-n3","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-1b2c51fb-9d68-4a20-b8a8-189870617d28","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-4"
  uid: "154133fb-b4e7-4eae-a40f-c607851bf34a"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-restored-n4","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-154133fb-b4e7-4eae-a40f-c607851bf34a","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-5"
  uid: "45f5aed9-449e-48d5-a030-51225bff42e5"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-restored-n5","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-45f5aed9-449e-48d5-a030-51225bff42e5","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "c11be50f-3b23-42be-9450-9def16b9bc73"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"zkpxhwrd6w","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-restored-n1","rev":"zkpxhwrd6w","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"32c70f0f-f498-46a3-b65c-44c9f8a116a8","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"merge-restored"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-restored-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-restored-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:06Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:06Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:06Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:06Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.64"
  podIPs: [{"ip":"127.64.0.64"}]
  startTime: "2026-12-29T06:19:06Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:06Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://c11be50f-3b23-42be-9450-9def16b9bc73-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-restored-n1","node":"merge-restored-n1","pod":"c11be50f-3b23-42be-9450-9def16b9bc73","rev":"zkpxhwrd6w","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"zkpxhwrd6w"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"32c70f0f-f498-46a3-b65c-44c9f8a116a8"}]
  uid: "0554736d-28a0-404c-818d-a2eeb6b60172"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:06Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:06Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:19:06Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "merge-restored-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.64","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "merge-restored-n1"
  podIP: "127.64.0.64"
  revision: "zkpxhwrd6w"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"rev":"zkpxhwrd6w","env":"DB_HOST=db-a","meta":"zkpxhwrd6w","unproven":true}'
  generation: 1
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"32c70f0f-f498-46a3-b65c-44c9f8a116a8"}]
  uid: "ff03c5c8-a124-436c-8e84-10a05a137a7c"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:06Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:06Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  id: 3
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","networkType":"Kubernetes-HostPort"}
  revision: "zkpxhwrd6w"
  waiting: {"message":"the merge of 4,5 into 3: the set was restored in the middle of this merge, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-restored --overwrite gss.dev/confirm=1","reason":"MergeFailed"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"4dbdb07e-545d-4b1e-918f-fbdb891cf20d","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"32c70f0f-f498-46a3-b65c-44c9f8a116a8","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
