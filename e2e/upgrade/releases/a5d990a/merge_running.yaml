# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:19:11Z"
work: {"g-3 created":1}
outcome:
  GameServerSet g: {"retired":"2:1,4:3,5:3","confirmation":"0","revision":"gsjs95g2pm"}
  ControllerRevision g-gsjs95g2pm: {"number":"1"}
  PersistentVolumeClaim data-g-1: {"volume":"pvc-8c530544-534c-4f5d-8fc6-7eb8d3fdf19c","mergedInto":""}
  PersistentVolumeClaim data-g-2: {"volume":"pvc-30ab663f-9efc-473d-baa4-764611ff6739","mergedInto":"1"}
  PersistentVolumeClaim data-g-3: {"volume":"pvc-49476b58-64e8-4cb5-aa4b-5b584de501d6","mergedInto":""}
  PersistentVolumeClaim data-g-4: {"volume":"pvc-a8f9d59b-63a7-444b-afc3-63033c63d021","mergedInto":"3"}
  PersistentVolumeClaim data-g-5: {"volume":"pvc-5418e20a-926d-48a0-9af8-2b27562b992e","mergedInto":"3"}
  Job g-merge-3-4: {"from":"4,5","claims":"data-g-3 data-g-4 data-g-5"}
  Pod g-1: {"node":"n1","revision":"gsjs95g2pm","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":"data-g-1"}
  Pod g-3: {"node":"n3","revision":"gsjs95g2pm","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"4,5","cpu":"","claims":"data-g-3"}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"gsjs95g2pm","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"gsjs95g2pm","address":"127.1.0.3:8002","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-running-n1","uid":"cb5402d5-15fc-4f90-aef6-0dc8c88dcc2e","labels":{"e2e.gss.dev/scenario":"merge-running","kubernetes.io/hostname":"merge-running-n1"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-running-n2","uid":"5352a17f-9d16-4371-8ec2-81dbe8bba4cf","labels":{"e2e.gss.dev/scenario":"merge-running","kubernetes.io/hostname":"merge-running-n2"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-running-n3","uid":"dacf5912-4be8-4961-8333-e52fc30a1198","labels":{"e2e.gss.dev/scenario":"merge-running","kubernetes.io/hostname":"merge-running-n3"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:49Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-running-n4","uid":"a19288ba-4336-47b6-a191-1ca188bd92b8","labels":{"e2e.gss.dev/scenario":"merge-running","kubernetes.io/hostname":"merge-running-n4"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:49Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-running-n5","uid":"4d77fbc1-a05a-4280-bf25-43a70871b66a","labels":{"e2e.gss.dev/scenario":"merge-running","kubernetes.io/hostname":"merge-running-n5"},"annotations":{"sim.gss.dev/steer":"hold-job"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:49Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "g7q5smssd7"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"8bf70e8e-b778-4335-ab17-87a77a097d93","opened":"1-5","generation":4,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"sources":"4,5","replicas":2,"merges":[{"from":"4,5","into":3,"job":true}],"pool":"99bed0cae6abafba","poolAt":1798525130638}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "8bf70e8e-b778-4335-ab17-87a77a097d93"
spec:
  gameServerTemplate:
    reclaimPolicy: "Delete"
    spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-running"},"terminationGracePeriodSeconds":3600}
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
    - {"lastTransitionTime":"2026-12-29T06:19:04Z","message":"1 of 4 servers are Ready; 3 Merging (g-3: the merge of 4,5 into 3: its Job is running)","observedGeneration":4,"reason":"Merging","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:18:50Z","observedGeneration":4,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:18:50Z","observedGeneration":4,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:19:04Z","message":"1 of 4 servers are Ready; 3 Merging (g-3: the merge of 4,5 into 3: its Job is running)","observedGeneration":4,"reason":"Merging","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:18:50Z","observedGeneration":4,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:18:50Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 1
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  merges: [{"from":[4,5],"into":3,"job":"g-merge-3-4","message":"its Job is running","phase":"Running"}]
  misplacedReplicas: 0
  observedGeneration: 4
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 1
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 1
  stoppedReplicas: 0
  updateRevision: "gsjs95g2pm"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-gsjs95g2pm","uid":"95ba2859-0f51-4e1d-b49e-1b3f8e7ce8f3","labels":{"controller-revision-hash":"gsjs95g2pm","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93","controller":true,"blockOwnerDeletion":true}]}
data:
  spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-running"},"terminationGracePeriodSeconds":3600}
  volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
revision: 1
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-30ab663f-9efc-473d-baa4-764611ff6739","uid":"5280ac77-ff52-4db9-80c4-65087fb359b1","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-30ab663f-9efc-473d-baa4-764611ff6739"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-running","name":"data-g-2","uid":"30ab663f-9efc-473d-baa4-764611ff6739"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:53Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-49476b58-64e8-4cb5-aa4b-5b584de501d6","uid":"34f9c4cc-d46b-4798-bbf6-babce8cb460a","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-49476b58-64e8-4cb5-aa4b-5b584de501d6"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-running","name":"data-g-3","uid":"49476b58-64e8-4cb5-aa4b-5b584de501d6"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:52Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-5418e20a-926d-48a0-9af8-2b27562b992e","uid":"6f62fd4e-083f-41a8-af7e-c44283368dcb","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-5418e20a-926d-48a0-9af8-2b27562b992e"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-running","name":"data-g-5","uid":"5418e20a-926d-48a0-9af8-2b27562b992e"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:52Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-8c530544-534c-4f5d-8fc6-7eb8d3fdf19c","uid":"2850c374-3f56-49f0-b9d8-7f5162418204","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-8c530544-534c-4f5d-8fc6-7eb8d3fdf19c"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-running","name":"data-g-1","uid":"8c530544-534c-4f5d-8fc6-7eb8d3fdf19c"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:52Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-a8f9d59b-63a7-444b-afc3-63033c63d021","uid":"f97b3a73-7190-4bbd-8879-25fbb5eb3316","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-a8f9d59b-63a7-444b-afc3-63033c63d021"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-running","name":"data-g-4","uid":"a8f9d59b-63a7-444b-afc3-63033c63d021"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:53Z"}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-1"
  uid: "8c530544-534c-4f5d-8fc6-7eb8d3fdf19c"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-running-n1","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-8c530544-534c-4f5d-8fc6-7eb8d3fdf19c","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-2"
  uid: "30ab663f-9efc-473d-baa4-764611ff6739"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/merged-into":"1","pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-running-n2","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-30ab663f-9efc-473d-baa4-764611ff6739","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-3"
  uid: "49476b58-64e8-4cb5-aa4b-5b584de501d6"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-running-n3","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-49476b58-64e8-4cb5-aa4b-5b584de501d6","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-4"
  uid: "a8f9d59b-63a7-444b-afc3-63033c63d021"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-running-n4","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-a8f9d59b-63a7-444b-afc3-63033c63d021","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-5"
  uid: "5418e20a-926d-48a0-9af8-2b27562b992e"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-running-n5","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-5418e20a-926d-48a0-9af8-2b27562b992e","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "batch/v1"
kind: "Job"
metadata:
  name: "g-merge-3-4"
  uid: "9e96eb86-66c7-489c-92fa-8afed7720354"
  generation: 1
  labels: {"gss.dev/set":"g"}
  annotations: {"gss.dev/merged-from":"4,5","gss.dev/merged-into":"3"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93","controller":true,"blockOwnerDeletion":true}]
  finalizers: ["gss.dev/merge-outcome"]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 0
  selector: {"matchLabels":{"batch.kubernetes.io/controller-uid":"9e96eb86-66c7-489c-92fa-8afed7720354"}}
  manualSelector: false
  template:
    metadata:
      labels: {"batch.kubernetes.io/controller-uid":"9e96eb86-66c7-489c-92fa-8afed7720354","batch.kubernetes.io/job-name":"g-merge-3-4","controller-uid":"9e96eb86-66c7-489c-92fa-8afed7720354","gss.dev/merge-job":"g-merge-3-4","gss.dev/merge-set":"g","job-name":"g-merge-3-4"}
      annotations: {"cluster-autoscaler.kubernetes.io/safe-to-evict":"false","karpenter.sh/do-not-disrupt":"true"}
    spec:
      volumes: [{"name":"gss-merge-0","persistentVolumeClaim":{"claimName":"data-g-3"}},{"name":"gss-merge-1","persistentVolumeClaim":{"claimName":"data-g-4"}},{"name":"gss-merge-2","persistentVolumeClaim":{"claimName":"data-g-5"}}]
      containers:
        -
          name: "merge"
          image: "merge:1"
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
status: {"startTime":"2026-12-29T06:19:04Z","active":1,"terminating":0,"uncountedTerminatedPods":{},"ready":1}
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "f4f3cd68-543f-42bc-b7b6-9309fc9cbe6b"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"gsjs95g2pm","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-running-n1","node":"merge-running-n1","rev":"gsjs95g2pm","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"merge-running"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-running-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-running-n1"]}]}]}}}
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
  podIP: "127.64.0.55"
  podIPs: [{"ip":"127.64.0.55"}]
  startTime: "2026-12-29T06:18:57Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:57Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://f4f3cd68-543f-42bc-b7b6-9309fc9cbe6b-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-running-n1","node":"merge-running-n1","pod":"f4f3cd68-543f-42bc-b7b6-9309fc9cbe6b","rev":"gsjs95g2pm","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"gsjs95g2pm"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93"}]
  uid: "9b41473b-2fd0-420b-866e-f3013026dce3"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:57Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:57Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:52Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "merge-running-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.55","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "merge-running-n1"
  podIP: "127.64.0.55"
  revision: "gsjs95g2pm"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-running-n3","node":"merge-running-n3","rev":"gsjs95g2pm","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"gsjs95g2pm"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93"}]
  uid: "d9f77393-f974-499d-9bd7-7c41e437ba79"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:04Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:52Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-running-n3"
  id: 3
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  overrides: "game: image=game:1-fix"
  revision: "gsjs95g2pm"
  waiting: {"message":"the merge of 4,5 into 3: its Job is running","reason":"Merging"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-running-n4","node":"merge-running-n4","rev":"gsjs95g2pm","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"gsjs95g2pm"}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93"}]
  uid: "65707a73-3b26-4208-bf49-243e2e87090b"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:04Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:53Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-running-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "gsjs95g2pm"
  waiting: {"message":"the merge of 4,5 into 3: its Job is running","reason":"Merging"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-running-n5","node":"merge-running-n5","rev":"gsjs95g2pm","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"gsjs95g2pm"}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93"}]
  uid: "007e02fa-7bd0-4d1b-9801-4aae56d5d5cd"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.5:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:04Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:52Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-running-n5"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "gsjs95g2pm"
  waiting: {"message":"the merge of 4,5 into 3: its Job is running","reason":"Merging"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"6a632e34-f9b9-4abe-aea6-db26e6c6e340","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8bf70e8e-b778-4335-ab17-87a77a097d93","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
