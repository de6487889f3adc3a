# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:19:09Z"
work: {"g-5 stopped":1,"Job created":1,"Job's pod created":1,"g-3 created":1}
outcome:
  GameServerSet g: {"retired":"2:1,4:3,5:3","confirmation":"0","revision":"jp22d8r7xh"}
  ControllerRevision g-jp22d8r7xh: {"number":"1"}
  PersistentVolumeClaim data-g-1: {"volume":"pvc-41daa802-c8fc-4795-81e6-c096ac60ddb9","mergedInto":""}
  PersistentVolumeClaim data-g-2: {"volume":"pvc-7e8178d2-6544-4ae8-adb5-1053a8b5f00d","mergedInto":"1"}
  PersistentVolumeClaim data-g-3: {"volume":"pvc-5bbd81b7-8184-4662-af26-39a5825a3369","mergedInto":""}
  PersistentVolumeClaim data-g-4: {"volume":"pvc-2d23bcaa-9690-44ed-bae9-e36b0fb9a5c7","mergedInto":"3"}
  PersistentVolumeClaim data-g-5: {"volume":"pvc-48db6692-67ba-4a56-b4a0-c5855027169e","mergedInto":"3"}
  Job g-merge-3-4: {"from":"4,5","claims":"data-g-3 data-g-4 data-g-5"}
  Pod g-1: {"node":"n1","revision":"jp22d8r7xh","images":"game:1","hotfixes":"","hostPorts":"","shard":"db-a","mergedIds":"2","cpu":"","claims":"data-g-1"}
  Pod g-3: {"node":"n3","revision":"jp22d8r7xh","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"","shard":"db-a","mergedIds":"4,5","cpu":"","claims":"data-g-3"}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"jp22d8r7xh","address":"","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"jp22d8r7xh","address":"","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
  Service g-1: {"nodePorts":"","leadsTo":"g-1","shard":"lb-a"}
  Service g-2: {"nodePorts":"","leadsTo":"g-1","shard":"lb-b"}
  Service g-3: {"nodePorts":"","leadsTo":"g-3","shard":"lb-a"}
  Service g-4: {"nodePorts":"","leadsTo":"g-3","shard":"lb-b"}
  Service g-5: {"nodePorts":"","leadsTo":"g-3","shard":"lb-a"}
  Ingress g-1: {"paths":"/1"}
  Ingress g-2: {"paths":"/2"}
  Ingress g-3: {"paths":"/3"}
  Ingress g-4: {"paths":"/4"}
  Ingress g-5: {"paths":"/5"}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-stopping-n1","uid":"551e2c26-4146-42cc-8595-7d4784a48793","labels":{"e2e.gss.dev/scenario":"merge-stopping","kubernetes.io/hostname":"merge-stopping-n1"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:49Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-stopping-n2","uid":"7e3f6343-c221-478a-8831-45c69b881531","labels":{"e2e.gss.dev/scenario":"merge-stopping","kubernetes.io/hostname":"merge-stopping-n2"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:49Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-stopping-n3","uid":"33261495-e804-46cd-9753-9f58678cb67c","labels":{"e2e.gss.dev/scenario":"merge-stopping","kubernetes.io/hostname":"merge-stopping-n3"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:49Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-stopping-n4","uid":"40bca7e6-6e47-4bf2-a071-682d4664a45c","labels":{"e2e.gss.dev/scenario":"merge-stopping","kubernetes.io/hostname":"merge-stopping-n4"},"annotations":{"sim.gss.dev/steer":"hold-termination"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:50Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-stopping-n5","uid":"009ad389-9dd1-4123-aabc-707b97deb09f","labels":{"e2e.gss.dev/scenario":"merge-stopping","kubernetes.io/hostname":"merge-stopping-n5"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:50Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "7sb4cvp8r2"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","opened":"1-5","generation":4,"shards":[{"name":"balancer","serviceAnnotation":"example.com/group","fromId":1,"values":["lb-a","lb-b"]},{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"sources":"4,5","replicas":2,"merges":[{"from":"4,5","into":3,"job":true}],"pool":"abcfaba6d15d13cf","poolAt":1798525131108}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "0d511fbc-7ecf-4098-9b78-1b352dffb0b8"
spec:
  gameServerTemplate:
    reclaimPolicy: "Delete"
    spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-stopping"},"terminationGracePeriodSeconds":3600}
    volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  mergeJob: {"mountClaims":true,"template":{"spec":{"template":{"spec":{"containers":[{"image":"merge:1","name":"merge"}]}}}}}
  merges: [{"from":[4,5],"into":3,"when":"Now"}]
  network: {"networkConf":[{"name":"Path","value":"/<id>"},{"name":"PathType","value":"Prefix"},{"name":"Port","value":"8080"}],"networkType":"Kubernetes-Ingress"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 2
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]},{"name":"balancer","serviceAnnotation":"example.com/group","values":["lb-a","lb-b"]}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 1
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:19:03Z","message":"1 of 4 servers are Ready; 1 Merging (g-3: the merge of 4,5 into 3: waiting for its servers to stop); 2 Terminating (g-4: its pod is ending)","observedGeneration":4,"reason":"Merging","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:18:51Z","observedGeneration":4,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:18:51Z","observedGeneration":4,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:19:03Z","message":"1 of 4 servers are Ready; 1 Merging (g-3: the merge of 4,5 into 3: waiting for its servers to stop); 2 Terminating (g-4: its pod is ending)","observedGeneration":4,"reason":"Merging","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:18:51Z","observedGeneration":4,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:18:51Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 3
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  merges: [{"from":[4,5],"into":3,"job":"g-merge-3-4","message":"waiting for its servers to stop","phase":"Stopping"}]
  misplacedReplicas: 0
  observedGeneration: 4
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 2
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 3
  stoppedReplicas: 0
  updateRevision: "jp22d8r7xh"
  updatedReadyReplicas: 2
  updatedReplicas: 2
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-jp22d8r7xh","uid":"87d4dd22-e625-402d-a72b-b95b93ae134c","labels":{"controller-revision-hash":"jp22d8r7xh","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]}
data:
  spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-stopping"},"terminationGracePeriodSeconds":3600}
  volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
revision: 1
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-2d23bcaa-9690-44ed-bae9-e36b0fb9a5c7","uid":"5fba30de-9562-40ff-a18a-3e53eb024808","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-2d23bcaa-9690-44ed-bae9-e36b0fb9a5c7"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-stopping","name":"data-g-4","uid":"2d23bcaa-9690-44ed-bae9-e36b0fb9a5c7"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:53Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-41daa802-c8fc-4795-81e6-c096ac60ddb9","uid":"71df8e1f-1ec3-4dad-b57f-5b3899e727c2","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-41daa802-c8fc-4795-81e6-c096ac60ddb9"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-stopping","name":"data-g-1","uid":"41daa802-c8fc-4795-81e6-c096ac60ddb9"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:53Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-48db6692-67ba-4a56-b4a0-c5855027169e","uid":"114b66ab-1986-4ccd-8496-8781a4de831a","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-48db6692-67ba-4a56-b4a0-c5855027169e"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-stopping","name":"data-g-5","uid":"48db6692-67ba-4a56-b4a0-c5855027169e"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:54Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-5bbd81b7-8184-4662-af26-39a5825a3369","uid":"16ad12e6-3023-4d02-a592-fa15fab469bd","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-5bbd81b7-8184-4662-af26-39a5825a3369"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-stopping","name":"data-g-3","uid":"5bbd81b7-8184-4662-af26-39a5825a3369"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:53Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-7e8178d2-6544-4ae8-adb5-1053a8b5f00d","uid":"a9337747-cbf7-4000-9381-929ca2edf6f0","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-7e8178d2-6544-4ae8-adb5-1053a8b5f00d"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-stopping","name":"data-g-2","uid":"7e8178d2-6544-4ae8-adb5-1053a8b5f00d"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:54Z"}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-1"
  uid: "41daa802-c8fc-4795-81e6-c096ac60ddb9"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-stopping-n1","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-41daa802-c8fc-4795-81e6-c096ac60ddb9","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-2"
  uid: "7e8178d2-6544-4ae8-adb5-1053a8b5f00d"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/merged-into":"1","pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-stopping-n2","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-7e8178d2-6544-4ae8-adb5-1053a8b5f00d","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-3"
  uid: "5bbd81b7-8184-4662-af26-39a5825a3369"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-stopping-n3","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-5bbd81b7-8184-4662-af26-39a5825a3369","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-4"
  uid: "2d23bcaa-9690-44ed-bae9-e36b0fb9a5c7"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-stopping-n4","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-2d23bcaa-9690-44ed-bae9-e36b0fb9a5c7","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-5"
  uid: "48db6692-67ba-4a56-b4a0-c5855027169e"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-stopping-n5","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-48db6692-67ba-4a56-b4a0-c5855027169e","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "ef6de016-5226-4f57-915c-fbd601465d41"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"jp22d8r7xh","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-stopping-n1","node":"merge-stopping-n1","rev":"jp22d8r7xh","env":"DB_HOST=db-a","service":"example.com/group=lb-a"}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec:
  volumes: [{"name":"data","persistentVolumeClaim":{"claimName":"data-g-1"}}]
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"1"},{"name":"GSS_MERGED_IDS","value":"2"},{"name":"DB_HOST","value":"db-a"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"merge-stopping"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-stopping-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-stopping-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:57Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:57Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:57Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:57Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.54"
  podIPs: [{"ip":"127.64.0.54"}]
  startTime: "2026-12-29T06:18:57Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:57Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://ef6de016-5226-4f57-915c-fbd601465d41-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "7d2cfaf0-fa29-4cf6-894b-5fcc293b08da"
  generation: 2
  deletionTimestamp: "2026-12-29T07:19:03Z"
  deletionGracePeriodSeconds: 3600
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"jp22d8r7xh","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-stopping-n4","rev":"jp22d8r7xh","env":"DB_HOST=db-b","service":"example.com/group=lb-b","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec:
  volumes: [{"name":"data","persistentVolumeClaim":{"claimName":"data-g-4"}}]
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"4"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-b"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"merge-stopping"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-stopping-n4"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-stopping-n4"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
  hostIP: "127.1.0.4"
  podIP: "127.64.0.50"
  podIPs: [{"ip":"127.64.0.50"}]
  startTime: "2026-12-29T06:18:54Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:54Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://7d2cfaf0-fa29-4cf6-894b-5fcc293b08da-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "789d303a-9ce9-475e-9771-917df656f189"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"5","controller-revision-hash":"jp22d8r7xh","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"5","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-5"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-stopping-n5","rev":"jp22d8r7xh","env":"DB_HOST=db-c","service":"example.com/group=lb-a","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec:
  volumes: [{"name":"data","persistentVolumeClaim":{"claimName":"data-g-5"}}]
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"5"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-c"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"merge-stopping"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-stopping-n5"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-stopping-n5"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:54Z"}
  hostIP: "127.1.0.5"
  podIP: "127.64.0.49"
  podIPs: [{"ip":"127.64.0.49"}]
  startTime: "2026-12-29T06:18:54Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:54Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://789d303a-9ce9-475e-9771-917df656f189-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-stopping-n1","node":"merge-stopping-n1","pod":"ef6de016-5226-4f57-915c-fbd601465d41","rev":"jp22d8r7xh","env":"DB_HOST=db-a","service":"example.com/group=lb-a","meta":"jp22d8r7xh"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8"}]
  uid: "4b6e9f9b-eca5-4882-b991-f7574b8911d9"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:57Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:54Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:53Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "merge-stopping-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.60.144","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  nodeName: "merge-stopping-n1"
  podIP: "127.64.0.54"
  revision: "jp22d8r7xh"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-stopping-n3","node":"merge-stopping-n3","rev":"jp22d8r7xh","env":"DB_HOST=db-a","service":"example.com/group=lb-a","meta":"jp22d8r7xh"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8"}]
  uid: "57bbfa05-a25b-4d77-8e9c-874598d3c895"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:04Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:53Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-stopping-n3"
  id: 3
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.229.117","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  overrides: "game: image=game:1-fix"
  revision: "jp22d8r7xh"
  waiting: {"message":"the merge of 4,5 into 3: waiting for its servers to stop","reason":"Merging"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-stopping-n4","node":"merge-stopping-n4","rev":"jp22d8r7xh","env":"DB_HOST=db-b","service":"example.com/group=lb-b","meta":"jp22d8r7xh"}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8"}]
  uid: "0b7a690a-016c-4680-8768-15b4232b3dd1"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:04Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:54Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:54Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Deleting"
  desiredState: "Ready"
  home: "merge-stopping-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.195.220","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  nodeName: "merge-stopping-n4"
  podIP: "127.64.0.50"
  revision: "jp22d8r7xh"
  waiting: {"message":"its pod is ending","reason":"Terminating"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-stopping-n5","node":"merge-stopping-n5","pod":"789d303a-9ce9-475e-9771-917df656f189","rev":"jp22d8r7xh","env":"DB_HOST=db-c","service":"example.com/group=lb-a","meta":"jp22d8r7xh"}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8"}]
  uid: "de322aca-1534-4343-ad5e-93c37b9e32aa"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:54Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:54Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:54Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "merge-stopping-n5"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.65.233","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  nodeName: "merge-stopping-n5"
  podIP: "127.64.0.49"
  revision: "jp22d8r7xh"
  waiting: {"message":"its pod is ending","reason":"Terminating"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"669f58a1-6310-4c11-be88-1f642de6f133","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-1"
  uid: "72359089-0b66-4195-84bc-5ac4e9fa8e33"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"68abda7a60a8c24d"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-1"},"clusterIP":"10.96.60.144","clusterIPs":["10.96.60.144"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-2"
  uid: "a5714d1c-991c-4d7b-96db-3fbdc639ed60"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-b","gss.dev/annotations":"example.com/group","gss.dev/digest":"8150fb7de3f8e496"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-1"},"clusterIP":"10.96.16.178","clusterIPs":["10.96.16.178"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-3"
  uid: "440c1538-bbf0-4c18-8bd6-4e0e39634c68"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"69ae22620e70114f"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-3"},"clusterIP":"10.96.229.117","clusterIPs":["10.96.229.117"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-4"
  uid: "cd080258-92e4-4183-a485-612e90eaa120"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-b","gss.dev/annotations":"example.com/group","gss.dev/digest":"3de5d761babb74a1"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-4"},"clusterIP":"10.96.195.220","clusterIPs":["10.96.195.220"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-5"
  uid: "38fd3088-9c66-472a-84b2-e1abb6711600"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"ba9b38d89e613299"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-5"},"clusterIP":"10.96.65.233","clusterIPs":["10.96.65.233"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-1"
  uid: "cbffd01d-fc8d-4b9b-87aa-1abc7340232b"
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/1","pathType":"Prefix","backend":{"service":{"name":"g-1","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-2"
  uid: "5a58d40d-87d7-4824-92cf-9693ec890bcf"
  generation: 1
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/2","pathType":"Prefix","backend":{"service":{"name":"g-2","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-3"
  uid: "4418fad7-23fc-4cee-81df-980800cd446e"
  generation: 1
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/3","pathType":"Prefix","backend":{"service":{"name":"g-3","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-4"
  uid: "d01067a6-f8b8-4c7c-8237-fe1eca5d7f7c"
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/4","pathType":"Prefix","backend":{"service":{"name":"g-4","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-5"
  uid: "e54e347a-15ac-43dc-9186-af4a4596418a"
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"0d511fbc-7ecf-4098-9b78-1b352dffb0b8","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/5","pathType":"Prefix","backend":{"service":{"name":"g-5","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
