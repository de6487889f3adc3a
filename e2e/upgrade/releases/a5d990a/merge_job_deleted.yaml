# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:18:37Z"
work: {"Job created":1,"Job's pod created":1,"g-3 created":1}
outcome:
  GameServerSet g: {"retired":"2:1,4:3,5:3","confirmation":"5","revision":"r8q566wh4n"}
  ControllerRevision g-r8q566wh4n: {"number":"1"}
  PersistentVolumeClaim data-g-1: {"volume":"pvc-d337b95a-5535-4c79-b281-e48d071c3eef","mergedInto":""}
  PersistentVolumeClaim data-g-2: {"volume":"pvc-283ca6b9-06fd-4631-aba0-49857d6998a4","mergedInto":"1"}
  PersistentVolumeClaim data-g-3: {"volume":"pvc-db987465-a28b-4a64-9725-c85b446dae17","mergedInto":""}
  PersistentVolumeClaim data-g-4: {"volume":"pvc-1872477e-30d8-45a8-a91a-e32bd6d86240","mergedInto":"3"}
  PersistentVolumeClaim data-g-5: {"volume":"pvc-70503ad3-c6c0-48b3-927d-cf5f00acd1f0","mergedInto":"3"}
  Job g-merge-3-4: {"from":"4,5","claims":"data-g-3 data-g-4 data-g-5"}
  Pod g-1: {"node":"n1","revision":"r8q566wh4n","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":"data-g-1"}
  Pod g-3: {"node":"n3","revision":"r8q566wh4n","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"4,5","cpu":"","claims":"data-g-3"}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"r8q566wh4n","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"r8q566wh4n","address":"127.1.0.3:8002","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-deleted-n1","uid":"b06ea73f-5184-4dd8-84a8-21042c9d454f","labels":{"e2e.gss.dev/scenario":"merge-job-deleted","kubernetes.io/hostname":"merge-job-deleted-n1"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:16Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-deleted-n2","uid":"30c80ffa-e923-4851-8b55-2dd169d73d9c","labels":{"e2e.gss.dev/scenario":"merge-job-deleted","kubernetes.io/hostname":"merge-job-deleted-n2"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:16Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-deleted-n3","uid":"e337b830-0f22-4244-a60a-87ae92c14d4a","labels":{"e2e.gss.dev/scenario":"merge-job-deleted","kubernetes.io/hostname":"merge-job-deleted-n3"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-deleted-n4","uid":"ddd2f052-8471-41f0-933c-21c698a31dec","labels":{"e2e.gss.dev/scenario":"merge-job-deleted","kubernetes.io/hostname":"merge-job-deleted-n4"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-deleted-n5","uid":"79d79db2-a5bc-49b2-9c69-c2999858bca5","labels":{"e2e.gss.dev/scenario":"merge-job-deleted","kubernetes.io/hostname":"merge-job-deleted-n5"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "mkhbd78xfk"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"90a3a606-ef06-4189-a670-c8deef1807a6","opened":"1-5","generation":4,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"sources":"4,5","replicas":2,"merges":[{"from":"4,5","into":3,"job":true,"failure":"its Job was deleted before it had finished"}],"pool":"36c9d82cc511ca9a","poolAt":1798525098410}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "90a3a606-ef06-4189-a670-c8deef1807a6"
spec:
  gameServerTemplate:
    reclaimPolicy: "Delete"
    spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-job-deleted"},"terminationGracePeriodSeconds":3600}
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
      lastTransitionTime: "2026-12-29T06:18:31Z"
      message: "the merge of 4,5 into 3: its Job was deleted before it had finished, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-job-deleted --overwrite gss.dev/confirm=4; 1 of 4 servers are Ready; 3 MergeFailed (g-3: the merge of 4,5 into 3: its Job was deleted before it had finished, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-job-deleted --overwrite gss.dev/confirm=4)"
      observedGeneration: 4
      reason: "MergeFailed"
      status: "False"
      type: "Ready"
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:18:35Z","observedGeneration":4,"reason":"Idle","status":"False","type":"Reconciling"}
    -
      lastTransitionTime: "2026-12-29T06:18:35Z"
      message: "the merge of 4,5 into 3: its Job was deleted before it had finished, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-job-deleted --overwrite gss.dev/confirm=4"
      observedGeneration: 4
      reason: "MergeFailed"
      status: "True"
      type: "Stalled"
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 1
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  merges:
    -
      from: [4,5]
      into: 3
      job: "g-merge-3-4"
      message: "its Job was deleted before it had finished, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-job-deleted --overwrite gss.dev/confirm=4"
      phase: "Failed"
  misplacedReplicas: 0
  observedGeneration: 4
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 1
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 1
  stoppedReplicas: 0
  updateRevision: "r8q566wh4n"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-r8q566wh4n","uid":"629cd408-9ae9-4aa8-94d6-294f4ba8fa41","labels":{"controller-revision-hash":"r8q566wh4n","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"90a3a606-ef06-4189-a670-c8deef1807a6","controller":true,"blockOwnerDeletion":true}]}
data:
  spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-job-deleted"},"terminationGracePeriodSeconds":3600}
  volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
revision: 1
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-1872477e-30d8-45a8-a91a-e32bd6d86240","uid":"eaa7e3c4-2d91-4205-934d-f5bea2d36dc9","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-1872477e-30d8-45a8-a91a-e32bd6d86240"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-deleted","name":"data-g-4","uid":"1872477e-30d8-45a8-a91a-e32bd6d86240"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:23Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-283ca6b9-06fd-4631-aba0-49857d6998a4","uid":"d7730b66-b938-4c22-bdd9-5e6cdf28367f","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-283ca6b9-06fd-4631-aba0-49857d6998a4"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-deleted","name":"data-g-2","uid":"283ca6b9-06fd-4631-aba0-49857d6998a4"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:22Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-70503ad3-c6c0-48b3-927d-cf5f00acd1f0","uid":"1ed959d5-46c2-4d66-b3c9-a40df89bf52b","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-70503ad3-c6c0-48b3-927d-cf5f00acd1f0"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-deleted","name":"data-g-5","uid":"70503ad3-c6c0-48b3-927d-cf5f00acd1f0"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:22Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-d337b95a-5535-4c79-b281-e48d071c3eef","uid":"dc4db1e1-e5b5-42e4-bb26-2d3a96daffe2","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-d337b95a-5535-4c79-b281-e48d071c3eef"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-deleted","name":"data-g-1","uid":"d337b95a-5535-4c79-b281-e48d071c3eef"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:21Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-db987465-a28b-4a64-9725-c85b446dae17","uid":"ca4a1d6c-f8ce-436b-9301-c87669ab760a","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-db987465-a28b-4a64-9725-c85b446dae17"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-deleted","name":"data-g-3","uid":"db987465-a28b-4a64-9725-c85b446dae17"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:21Z"}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-1"
  uid: "d337b95a-5535-4c79-b281-e48d071c3eef"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-deleted-n1","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-d337b95a-5535-4c79-b281-e48d071c3eef","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-2"
  uid: "283ca6b9-06fd-4631-aba0-49857d6998a4"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/merged-into":"1","pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-deleted-n2","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-283ca6b9-06fd-4631-aba0-49857d6998a4","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-3"
  uid: "db987465-a28b-4a64-9725-c85b446dae17"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-deleted-n3","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-db987465-a28b-4a64-9725-c85b446dae17","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-4"
  uid: "1872477e-30d8-45a8-a91a-e32bd6d86240"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-deleted-n4","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-1872477e-30d8-45a8-a91a-e32bd6d86240","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-5"
  uid: "70503ad3-c6c0-48b3-927d-cf5f00acd1f0"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-deleted-n5","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-70503ad3-c6c0-48b3-927d-cf5f00acd1f0","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "9c5acef0-d40f-415c-911a-85147109d923"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"r8q566wh4n","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-job-deleted-n1","node":"merge-job-deleted-n1","rev":"r8q566wh4n","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"90a3a606-ef06-4189-a670-c8deef1807a6","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"merge-job-deleted"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-job-deleted-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-job-deleted-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:26Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:26Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:26Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:26Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.24"
  podIPs: [{"ip":"127.64.0.24"}]
  startTime: "2026-12-29T06:18:26Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:26Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://9c5acef0-d40f-415c-911a-85147109d923-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-deleted-n1","node":"merge-job-deleted-n1","pod":"9c5acef0-d40f-415c-911a-85147109d923","rev":"r8q566wh4n","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"r8q566wh4n"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"90a3a606-ef06-4189-a670-c8deef1807a6"}]
  uid: "aef3a243-351c-432a-9c6a-3b0dc8395dce"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:26Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:21Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:21Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "merge-job-deleted-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.24","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "merge-job-deleted-n1"
  podIP: "127.64.0.24"
  revision: "r8q566wh4n"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-deleted-n3","node":"merge-job-deleted-n3","rev":"r8q566wh4n","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"r8q566wh4n"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"90a3a606-ef06-4189-a670-c8deef1807a6"}]
  uid: "26e7bb4f-ce0b-4cc6-a8b6-015317625a3c"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:32Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:21Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-deleted-n3"
  id: 3
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  overrides: "game: image=game:1-fix"
  revision: "r8q566wh4n"
  waiting: {"message":"the merge of 4,5 into 3: its Job was deleted before it had finished, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-job-deleted --overwrite gss.dev/confirm=4","reason":"MergeFailed"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-deleted-n4","node":"merge-job-deleted-n4","rev":"r8q566wh4n","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"r8q566wh4n"}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"90a3a606-ef06-4189-a670-c8deef1807a6"}]
  uid: "75aa2dfa-689b-4b17-becd-ed8a36929304"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:32Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:23Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-deleted-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "r8q566wh4n"
  waiting: {"message":"the merge of 4,5 into 3: its Job was deleted before it had finished, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-job-deleted --overwrite gss.dev/confirm=4","reason":"MergeFailed"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-deleted-n5","node":"merge-job-deleted-n5","rev":"r8q566wh4n","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"r8q566wh4n"}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"90a3a606-ef06-4189-a670-c8deef1807a6"}]
  uid: "ec49c565-f322-4f57-b8c6-1d829e2469f4"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.5:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:32Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:22Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-deleted-n5"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "r8q566wh4n"
  waiting: {"message":"the merge of 4,5 into 3: its Job was deleted before it had finished, so its data may be half merged. To give up, remove the entry and raise replicas. To try again, delete any Job g-merge-3-4 and run: kubectl annotate gss g -n merge-job-deleted --overwrite gss.dev/confirm=4","reason":"MergeFailed"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"f8c387ce-44dc-47f6-893e-d0925d365e0b","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"90a3a606-ef06-4189-a670-c8deef1807a6","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
