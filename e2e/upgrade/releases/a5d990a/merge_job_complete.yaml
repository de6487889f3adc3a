# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:18:36Z"
work: {"g-3 created":1}
outcome:
  GameServerSet g: {"retired":"2:1,4:3,5:3","confirmation":"0","revision":"l4twkff2p8"}
  ControllerRevision g-l4twkff2p8: {"number":"1"}
  PersistentVolumeClaim data-g-1: {"volume":"pvc-c0eab964-500b-403e-a638-d0f09d7f658a","mergedInto":""}
  PersistentVolumeClaim data-g-2: {"volume":"pvc-26cafd38-cfeb-4625-9aa7-31f8f4f64669","mergedInto":"1"}
  PersistentVolumeClaim data-g-3: {"volume":"pvc-3451943c-9c6c-4443-af9f-49b4b2173750","mergedInto":""}
  PersistentVolumeClaim data-g-4: {"volume":"pvc-80c5f4cf-ce03-4c44-a2fa-dcee29cd7838","mergedInto":"3"}
  PersistentVolumeClaim data-g-5: {"volume":"pvc-aa8890f0-f19d-4a53-b4ae-173b17699693","mergedInto":"3"}
  Job g-merge-3-4: {"from":"4,5","claims":"data-g-3 data-g-4 data-g-5"}
  Pod g-1: {"node":"n1","revision":"l4twkff2p8","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":"data-g-1"}
  Pod g-3: {"node":"n3","revision":"l4twkff2p8","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"4,5","cpu":"","claims":"data-g-3"}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"l4twkff2p8","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"l4twkff2p8","address":"127.1.0.3:8002","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-complete-n1","uid":"cd648106-33cd-405f-a472-95375609083f","labels":{"e2e.gss.dev/scenario":"merge-job-complete","kubernetes.io/hostname":"merge-job-complete-n1"},"annotations":{"sim.gss.dev/steer":""}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-complete-n2","uid":"30354a53-f4ca-45c7-8a78-ecd80f92e1ac","labels":{"e2e.gss.dev/scenario":"merge-job-complete","kubernetes.io/hostname":"merge-job-complete-n2"},"annotations":{"sim.gss.dev/steer":""}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-complete-n3","uid":"4ea02e2b-c4b2-44cd-bbe4-f2764c751a9b","labels":{"e2e.gss.dev/scenario":"merge-job-complete","kubernetes.io/hostname":"merge-job-complete-n3"},"annotations":{"sim.gss.dev/steer":""}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-complete-n4","uid":"90fdbe72-09fe-4158-9dc2-402ecfeac4c1","labels":{"e2e.gss.dev/scenario":"merge-job-complete","kubernetes.io/hostname":"merge-job-complete-n4"},"annotations":{"sim.gss.dev/steer":""}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"merge-job-complete-n5","uid":"24ce219e-3e62-4c0d-94dd-9b905fd80dd1","labels":{"e2e.gss.dev/scenario":"merge-job-complete","kubernetes.io/hostname":"merge-job-complete-n5"},"annotations":{"sim.gss.dev/steer":""}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:18:17Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "5p7qxsjw6j"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"2abd9b53-907f-468c-843b-2c919412984a","opened":"1-5","generation":4,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"sources":"4,5","replicas":2,"merges":[{"from":"4,5","into":3,"job":true}],"pool":"fb62f67f1e99429e","poolAt":1798525098533}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "2abd9b53-907f-468c-843b-2c919412984a"
spec:
  gameServerTemplate:
    reclaimPolicy: "Delete"
    spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-job-complete"},"terminationGracePeriodSeconds":3600}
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
    - {"lastTransitionTime":"2026-12-29T06:18:30Z","message":"1 of 4 servers are Ready; 3 Merging (g-3: the merge of 4,5 into 3: its Job is running)","observedGeneration":4,"reason":"Merging","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:18:30Z","message":"1 of 4 servers are Ready; 3 Merging (g-3: the merge of 4,5 into 3: its Job is running)","observedGeneration":4,"reason":"Merging","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:18:18Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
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
  updateRevision: "l4twkff2p8"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-l4twkff2p8","uid":"0ac2e827-ef8f-4c9a-b0fa-4427d357381c","labels":{"controller-revision-hash":"l4twkff2p8","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a","controller":true,"blockOwnerDeletion":true}]}
data:
  spec: {"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"merge-job-complete"},"terminationGracePeriodSeconds":3600}
  volumeClaimTemplates: [{"metadata":{"name":"data"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}]
revision: 1
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-26cafd38-cfeb-4625-9aa7-31f8f4f64669","uid":"b753c996-bec6-47f2-a4f7-60bdbc21f185","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-26cafd38-cfeb-4625-9aa7-31f8f4f64669"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-complete","name":"data-g-2","uid":"26cafd38-cfeb-4625-9aa7-31f8f4f64669"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:21Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-3451943c-9c6c-4443-af9f-49b4b2173750","uid":"dceec409-59da-445b-b8fd-19660f91338c","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-3451943c-9c6c-4443-af9f-49b4b2173750"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-complete","name":"data-g-3","uid":"3451943c-9c6c-4443-af9f-49b4b2173750"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:20Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-80c5f4cf-ce03-4c44-a2fa-dcee29cd7838","uid":"abde09dd-4c7d-448f-aa38-29e4d1999112","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-80c5f4cf-ce03-4c44-a2fa-dcee29cd7838"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-complete","name":"data-g-4","uid":"80c5f4cf-ce03-4c44-a2fa-dcee29cd7838"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:22Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-aa8890f0-f19d-4a53-b4ae-173b17699693","uid":"5486aaef-eb00-4435-931c-aae455ec386e","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-aa8890f0-f19d-4a53-b4ae-173b17699693"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-complete","name":"data-g-5","uid":"aa8890f0-f19d-4a53-b4ae-173b17699693"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:21Z"}
---
apiVersion: "v1"
kind: "PersistentVolume"
metadata: {"name":"pvc-c0eab964-500b-403e-a638-d0f09d7f658a","uid":"19359f6a-d775-4341-b7ba-db95bc22da3d","finalizers":["kubernetes.io/pv-protection"]}
spec:
  capacity: {"storage":"1Gi"}
  csi: {"driver":"sim.gss.dev","volumeHandle":"pvc-c0eab964-500b-403e-a638-d0f09d7f658a"}
  accessModes: ["ReadWriteOnce"]
  claimRef: {"namespace":"merge-job-complete","name":"data-g-1","uid":"c0eab964-500b-403e-a638-d0f09d7f658a"}
  persistentVolumeReclaimPolicy: "Retain"
  storageClassName: "anywhere"
  volumeMode: "Filesystem"
status: {"phase":"Bound","lastPhaseTransitionTime":"2026-12-29T06:18:21Z"}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-1"
  uid: "c0eab964-500b-403e-a638-d0f09d7f658a"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-complete-n1","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-c0eab964-500b-403e-a638-d0f09d7f658a","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-2"
  uid: "26cafd38-cfeb-4625-9aa7-31f8f4f64669"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/merged-into":"1","pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-complete-n2","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-26cafd38-cfeb-4625-9aa7-31f8f4f64669","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-3"
  uid: "3451943c-9c6c-4443-af9f-49b4b2173750"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-complete-n3","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-3451943c-9c6c-4443-af9f-49b4b2173750","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-4"
  uid: "80c5f4cf-ce03-4c44-a2fa-dcee29cd7838"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-complete-n4","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-80c5f4cf-ce03-4c44-a2fa-dcee29cd7838","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  name: "data-g-5"
  uid: "aa8890f0-f19d-4a53-b4ae-173b17699693"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"pv.kubernetes.io/bind-completed":"yes","pv.kubernetes.io/bound-by-controller":"yes","volume.beta.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere","volume.kubernetes.io/selected-node":"merge-job-complete-n5","volume.kubernetes.io/storage-provisioner":"sim.gss.dev/anywhere"}
  finalizers: ["kubernetes.io/pvc-protection"]
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeName":"pvc-aa8890f0-f19d-4a53-b4ae-173b17699693","storageClassName":"anywhere","volumeMode":"Filesystem"}
status: {"phase":"Bound","accessModes":["ReadWriteOnce"],"capacity":{"storage":"1Gi"}}
---
apiVersion: "batch/v1"
kind: "Job"
metadata:
  name: "g-merge-3-4"
  uid: "ddf2334d-0cf7-47db-a395-c8551be5a7af"
  generation: 1
  labels: {"gss.dev/set":"g"}
  annotations: {"gss.dev/merged-from":"4,5","gss.dev/merged-into":"3"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a","controller":true,"blockOwnerDeletion":true}]
  finalizers: ["gss.dev/merge-outcome"]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 0
  selector: {"matchLabels":{"batch.kubernetes.io/controller-uid":"ddf2334d-0cf7-47db-a395-c8551be5a7af"}}
  manualSelector: false
  template:
    metadata:
      labels: {"batch.kubernetes.io/controller-uid":"ddf2334d-0cf7-47db-a395-c8551be5a7af","batch.kubernetes.io/job-name":"g-merge-3-4","controller-uid":"ddf2334d-0cf7-47db-a395-c8551be5a7af","gss.dev/merge-job":"g-merge-3-4","gss.dev/merge-set":"g","job-name":"g-merge-3-4"}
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
status:
  conditions:
    - {"type":"SuccessCriteriaMet","status":"True","lastProbeTime":"2026-12-29T06:18:35Z","lastTransitionTime":"2026-12-29T06:18:35Z","reason":"CompletionsReached","message":"Reached expected number of succeeded pods"}
    - {"type":"Complete","status":"True","lastProbeTime":"2026-12-29T06:18:36Z","lastTransitionTime":"2026-12-29T06:18:36Z","reason":"CompletionsReached","message":"Reached expected number of succeeded pods"}
  startTime: "2026-12-29T06:18:31Z"
  completionTime: "2026-12-29T06:18:35Z"
  succeeded: 1
  terminating: 0
  uncountedTerminatedPods: {}
  ready: 0
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "301fb544-88c4-48f3-a4fc-434d9fff82e4"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"l4twkff2p8","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"merge-job-complete-n1","node":"merge-job-complete-n1","rev":"l4twkff2p8","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"merge-job-complete"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "merge-job-complete-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["merge-job-complete-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:25Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:25Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:25Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:18:25Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.22"
  podIPs: [{"ip":"127.64.0.22"}]
  startTime: "2026-12-29T06:18:25Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:18:25Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://301fb544-88c4-48f3-a4fc-434d9fff82e4-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-complete-n1","node":"merge-job-complete-n1","pod":"301fb544-88c4-48f3-a4fc-434d9fff82e4","rev":"l4twkff2p8","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"l4twkff2p8"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a"}]
  uid: "9281da66-22f6-4e59-91b7-ab6ec9092fda"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:25Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:25Z","status":"True","type":"NodeNormal"},{"lastTransitionTime":"2026-12-29T06:18:21Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "merge-job-complete-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.22","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "merge-job-complete-n1"
  podIP: "127.64.0.22"
  revision: "l4twkff2p8"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-complete-n3","node":"merge-job-complete-n3","rev":"l4twkff2p8","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"l4twkff2p8"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a"}]
  uid: "94e24fbf-329f-4eaf-b8c1-18389f936675"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:31Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:20Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-complete-n3"
  id: 3
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  overrides: "game: image=game:1-fix"
  revision: "l4twkff2p8"
  waiting: {"message":"the merge of 4,5 into 3: its Job is running","reason":"Merging"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-complete-n4","node":"merge-job-complete-n4","rev":"l4twkff2p8","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"l4twkff2p8"}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a"}]
  uid: "ae9b699a-bfab-4dc8-8927-73f4432d37db"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:31Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:22Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-complete-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "l4twkff2p8"
  waiting: {"message":"the merge of 4,5 into 3: its Job is running","reason":"Merging"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"merge-job-complete-n5","node":"merge-job-complete-n5","rev":"l4twkff2p8","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"l4twkff2p8"}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a"}]
  uid: "2e54c0fb-f17f-4654-b873-23524ed5b8cd"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.5:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:18:31Z","reason":"NoPod","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:18:21Z","status":"True","type":"PersistentVolumeNormal"}]
  currentState: "Merging"
  desiredState: "Ready"
  home: "merge-job-complete-n5"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "l4twkff2p8"
  waiting: {"message":"the merge of 4,5 into 3: its Job is running","reason":"Merging"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"9b5f80ac-262b-4039-ada6-9ce5a95e8285","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"2abd9b53-907f-468c-843b-2c919412984a","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
