# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:19:47Z"
work: {"g-3 stopped":1,"g-3 created":1,"g-4 created":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"z25fdlp2bp"}
  ControllerRevision g-z25fdlp2bp: {"number":"1"}
  Pod g-1: {"node":"n1","revision":"z25fdlp2bp","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":""}
  Pod g-3: {"node":"n2","revision":"z25fdlp2bp","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n3","revision":"z25fdlp2bp","images":"game:1","hotfixes":"","hostPorts":"8003","shard":"db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n4","revision":"z25fdlp2bp","images":"game:1","hotfixes":"","hostPorts":"8004","shard":"db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"z25fdlp2bp","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n2","revision":"z25fdlp2bp","address":"127.1.0.2:8002","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n3","revision":"z25fdlp2bp","address":"127.1.0.3:8003","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n4","revision":"z25fdlp2bp","address":"127.1.0.4:8004","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-rolling-n1","uid":"11f0b70d-2db4-4078-bbd7-77cb39eb6f03","labels":{"e2e.gss.dev/scenario":"move-rolling","kubernetes.io/hostname":"move-rolling-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:29Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-rolling-n2","uid":"230ac130-2886-456d-a112-2b607fbf946a","labels":{"e2e.gss.dev/scenario":"move-rolling","kubernetes.io/hostname":"move-rolling-n2"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:39Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-rolling-n3","uid":"54d5d4ed-f4ad-48d6-a67d-0ccd833ba638","labels":{"e2e.gss.dev/scenario":"move-rolling","kubernetes.io/hostname":"move-rolling-n3"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:39Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-rolling-n4","uid":"ceb20a22-552b-4071-8553-5b7bcfcad13c","labels":{"e2e.gss.dev/scenario":"move-rolling","kubernetes.io/hostname":"move-rolling-n4"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:40Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "76kd2kh2fm"
    gss.dev/confirm: "0"
    gss.dev/rebalance: "2026-12-29T06:19:41Z"
    gss.dev/record: '{"uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be","opened":"1-5","generation":4,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"trigger":"2026-12-29T06:19:41Z","triggerAt":1798525182022,"pool":"ed69d1bf61008112","poolAt":1798525180202}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "b756db42-e6b3-42f7-8a29-b1cf1e2c31be"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-rolling"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":3,"policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  network: {"networkConf":[{"name":"ContainerPorts","value":"game:7777/UDP"}],"networkType":"Kubernetes-HostPort"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 1
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:19:42Z","message":"1 of 4 servers are Ready; 1 MaxUnavailable (g-3: it waits for its turn, within maxUnavailable); 1 Terminating (g-4: its pod is ending)","observedGeneration":4,"reason":"Rebalancing","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:19:40Z","message":"1 servers are misplaced","observedGeneration":4,"reason":"Rebalancing","status":"False","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:19:30Z","observedGeneration":4,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:19:42Z","message":"1 of 4 servers are Ready; 1 MaxUnavailable (g-3: it waits for its turn, within maxUnavailable); 1 Terminating (g-4: its pod is ending)","observedGeneration":4,"reason":"Rebalancing","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:19:30Z","observedGeneration":4,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:19:30Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 4
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 1
  observedGeneration: 4
  poolSize: 4
  preDeleteReplicas: 0
  readyReplicas: 2
  rebalance: {"held":0,"moving":3,"phase":"Running","trigger":"2026-12-29T06:19:41Z","triggerActive":true}
  replicas: 4
  stoppedReplicas: 0
  updateRevision: "z25fdlp2bp"
  updatedReadyReplicas: 2
  updatedReplicas: 3
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-z25fdlp2bp","uid":"e4c47b3e-3a20-48b1-b121-7c67b3e04491","labels":{"controller-revision-hash":"z25fdlp2bp","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-rolling"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "16b30a4d-6916-4eb7-b1f6-153e7da4c147"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"z25fdlp2bp","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-rolling-n1","node":"move-rolling-n1","rev":"z25fdlp2bp","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be","controller":true,"blockOwnerDeletion":true}]
spec:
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-rolling"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-rolling-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-rolling-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:34Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:34Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:34Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:34Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.89"
  podIPs: [{"ip":"127.64.0.89"}]
  startTime: "2026-12-29T06:19:34Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:34Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://16b30a4d-6916-4eb7-b1f6-153e7da4c147-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "11ac805d-e315-4e1f-b9f9-3c22a33a16c2"
  generation: 2
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"z25fdlp2bp","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"move-rolling-n1","rev":"z25fdlp2bp","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be","controller":true,"blockOwnerDeletion":true}]
spec:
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-rolling"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-rolling-n1"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-rolling-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.78"
  podIPs: [{"ip":"127.64.0.78"}]
  startTime: "2026-12-29T06:19:31Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:38Z"}},"lastState":{},"ready":true,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://11ac805d-e315-4e1f-b9f9-3c22a33a16c2-game-1","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "14c1797c-eca2-4de4-af11-c0405520d4d6"
  generation: 2
  deletionTimestamp: "2026-12-29T07:19:42Z"
  deletionGracePeriodSeconds: 3600
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"z25fdlp2bp","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-rolling-n1","rev":"z25fdlp2bp","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
    sim.gss.dev/steer: "hold-termination"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be","controller":true,"blockOwnerDeletion":true}]
spec:
  containers:
    -
      name: "game"
      image: "game:1"
      ports: [{"hostPort":8003,"containerPort":7777,"protocol":"UDP"}]
      env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"4"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-b"}]
      resources: {}
      terminationMessagePath: "/dev/termination-log"
      terminationMessagePolicy: "File"
      imagePullPolicy: "IfNotPresent"
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"move-rolling"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-rolling-n1"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-rolling-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:31Z"}
    - {"type":"DisruptionTarget","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:42Z","reason":"EvictionByEvictionAPI","message":"Eviction API: evicting"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.81"
  podIPs: [{"ip":"127.64.0.81"}]
  startTime: "2026-12-29T06:19:31Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:31Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://14c1797c-eca2-4de4-af11-c0405520d4d6-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "6f4cbf5d-96ba-4378-b50c-81edd87cc050"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"5","controller-revision-hash":"z25fdlp2bp","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"NotReady","gss.dev/gs-update-priority":"0","gss.dev/id":"5","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-5"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-rolling-n4","node":"move-rolling-n1","rev":"z25fdlp2bp","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"returnable":true,"from":{"home":"move-rolling-n1"},"movedAt":1798525182586}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be","controller":true,"blockOwnerDeletion":true}]
spec:
  containers:
    -
      name: "game"
      image: "game:1"
      ports: [{"hostPort":8004,"containerPort":7777,"protocol":"UDP"}]
      env: [{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"5"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-c"}]
      resources: {}
      terminationMessagePath: "/dev/termination-log"
      terminationMessagePolicy: "File"
      imagePullPolicy: "IfNotPresent"
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"move-rolling"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-rolling-n4"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-rolling-n4"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:43Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:43Z"}
    - {"type":"ContainersReady","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:43Z"}
    - {"type":"Ready","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:43Z"}
  hostIP: "127.1.0.4"
  podIP: "127.64.0.93"
  podIPs: [{"ip":"127.64.0.93"}]
  startTime: "2026-12-29T06:19:43Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:43Z"}},"lastState":{},"ready":false,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://6f4cbf5d-96ba-4378-b50c-81edd87cc050-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-rolling-n1","node":"move-rolling-n1","pod":"16b30a4d-6916-4eb7-b1f6-153e7da4c147","rev":"z25fdlp2bp","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"z25fdlp2bp"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be"}]
  uid: "37c7605a-0b2d-4f8d-871c-06e807cfd02a"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:35Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:34Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-rolling-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.89","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-rolling-n1"
  podIP: "127.64.0.89"
  revision: "z25fdlp2bp"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-rolling-n1","node":"move-rolling-n1","pod":"11ac805d-e315-4e1f-b9f9-3c22a33a16c2","rev":"z25fdlp2bp","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"z25fdlp2bp","intent":{"move":true,"to":{"home":"move-rolling-n2"}}}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be"}]
  uid: "7bbecc11-6185-4ea3-8495-8c270f1c6266"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:31Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:31Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-rolling-n1"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.78","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-rolling-n1"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.78"
  revision: "z25fdlp2bp"
  target: "move-rolling-n2"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-rolling-n3","node":"move-rolling-n1","rev":"z25fdlp2bp","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"z25fdlp2bp","returnable":true,"from":{"home":"move-rolling-n1"},"movedAt":1798525182593}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be"}]
  uid: "fbd023e7-110c-44a4-acb4-3726952ab07b"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:42Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:31Z","status":"True","type":"NodeNormal"}]
  currentState: "Deleting"
  desiredState: "Ready"
  home: "move-rolling-n3"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-rolling-n1"
  podIP: "127.64.0.81"
  revision: "z25fdlp2bp"
  waiting: {"message":"its pod is ending","reason":"Terminating"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-rolling-n4","node":"move-rolling-n4","pod":"6f4cbf5d-96ba-4378-b50c-81edd87cc050","rev":"z25fdlp2bp","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"z25fdlp2bp","returnable":true,"from":{"home":"move-rolling-n1"},"movedAt":1798525182586}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be"}]
  uid: "cf95db83-0fa1-47f0-830c-dfba1e1f8089"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:42Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:43Z","status":"True","type":"NodeNormal"}]
  currentState: "NotReady"
  desiredState: "Ready"
  home: "move-rolling-n4"
  id: 5
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.93","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-rolling-n4"
  podIP: "127.64.0.93"
  revision: "z25fdlp2bp"
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"8160c56e-9381-4d12-b17e-d7b951e2599e","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"b756db42-e6b3-42f7-8a29-b1cf1e2c31be","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
