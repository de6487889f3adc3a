# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:20:08Z"
work: {"g-3 stopped":1,"g-3 created":1,"g-4 created":1,"g-1 stopped":1,"g-1 created":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"lx9tbkhcv4"}
  ControllerRevision g-6hp8zkmkfd: {"number":"1"}
  ControllerRevision g-lx9tbkhcv4: {"number":"2"}
  Pod g-1: {"node":"n1","revision":"lx9tbkhcv4","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":""}
  Pod g-3: {"node":"n3","revision":"lx9tbkhcv4","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n4","revision":"lx9tbkhcv4","images":"game:1","hotfixes":"","hostPorts":"8003","shard":"db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n5","revision":"lx9tbkhcv4","images":"game:1","hotfixes":"","hostPorts":"8004","shard":"db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"lx9tbkhcv4","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"lx9tbkhcv4","address":"127.1.0.3:8002","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n4","revision":"lx9tbkhcv4","address":"127.1.0.4:8003","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n5","revision":"lx9tbkhcv4","address":"127.1.0.5:8004","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-replacing-n1","uid":"05483b47-ad4c-4675-8d5a-f5411cd743a0","labels":{"e2e.gss.dev/scenario":"update-replacing","kubernetes.io/hostname":"update-replacing-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:59Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-replacing-n2","uid":"96bc8c7c-5f56-41b9-bdd6-7a96efd86046","labels":{"e2e.gss.dev/scenario":"update-replacing","kubernetes.io/hostname":"update-replacing-n2"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:59Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-replacing-n3","uid":"74f00ae9-721b-4171-aa09-3853f1befaca","labels":{"e2e.gss.dev/scenario":"update-replacing","kubernetes.io/hostname":"update-replacing-n3"},"annotations":{"sim.gss.dev/steer":"hold-termination"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:59Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-replacing-n4","uid":"e3652121-65b8-4fef-9343-a2cfcb240436","labels":{"e2e.gss.dev/scenario":"update-replacing","kubernetes.io/hostname":"update-replacing-n4"},"annotations":{"sim.gss.dev/steer":"hold-termination"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:59Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-replacing-n5","uid":"da02037a-039c-42d8-a5c9-caf0f2a72e04","labels":{"e2e.gss.dev/scenario":"update-replacing","kubernetes.io/hostname":"update-replacing-n5"},"annotations":{"sim.gss.dev/steer":"hold-start"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:59Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "4fxbgfrxmf"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"8431a393-4e33-4782-a6be-98adf8353658","opened":"1-5","generation":6,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"pool":"c97e642e207ccb67","poolAt":1798525200325}'
    gss.dev/retired: "2:1"
  generation: 6
  name: "g"
  uid: "8431a393-4e33-4782-a6be-98adf8353658"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"args":["--season=2"],"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"update-replacing"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"},"windows":[{"duration":"4h","start":"2026-12-29T06:20:05Z"}]}
  network: {"networkConf":[{"name":"ContainerPorts","value":"game:7777/UDP"}],"networkType":"Kubernetes-HostPort"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]}]
  updateStrategy: {"rollingUpdate":{"maxUnavailable":3,"minReadySeconds":0,"partition":0,"paused":false,"podUpdatePolicy":"ReCreate"},"type":"RollingUpdate"}
status:
  availableReplicas: 1
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:20:05Z","message":"2 servers are to be updated; 2 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":6,"reason":"Updating","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:20:00Z","observedGeneration":6,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:20:05Z","message":"2 servers are out of date; 2 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":6,"reason":"Updating","status":"False","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:20:05Z","message":"2 servers are to be updated; 2 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":6,"reason":"Updating","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:20:00Z","observedGeneration":6,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:20:00Z","observedGeneration":6,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 4
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 0
  nextWindow: "2026-12-29T06:20:05Z"
  observedGeneration: 6
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 2
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 4
  stoppedReplicas: 0
  updateRevision: "lx9tbkhcv4"
  updatedReadyReplicas: 0
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-6hp8zkmkfd","uid":"92762046-7e20-4e06-89aa-7f01170c92f0","labels":{"controller-revision-hash":"6hp8zkmkfd","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"update-replacing"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-lx9tbkhcv4","uid":"5067db1c-d670-4aee-9faa-5025b2315d0a","labels":{"controller-revision-hash":"lx9tbkhcv4","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"args":["--season=2"],"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"update-replacing"},"terminationGracePeriodSeconds":3600}}
revision: 2
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "b52b35fe-0ce2-4b42-ba08-989e75ab38df"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"6hp8zkmkfd","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"update-replacing-n1","node":"update-replacing-n1","rev":"6hp8zkmkfd","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"update-replacing"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-replacing-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-replacing-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.112"
  podIPs: [{"ip":"127.64.0.112"}]
  startTime: "2026-12-29T06:20:03Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:20:03Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://b52b35fe-0ce2-4b42-ba08-989e75ab38df-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "943a30de-aeaa-4acf-aac4-45335e1ec1d9"
  generation: 2
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"6hp8zkmkfd","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"update-replacing-n3","rev":"6hp8zkmkfd","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"update-replacing"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-replacing-n3"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-replacing-n3"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
  hostIP: "127.1.0.3"
  podIP: "127.64.0.108"
  podIPs: [{"ip":"127.64.0.108"}]
  startTime: "2026-12-29T06:20:00Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:20:04Z"}},"lastState":{},"ready":true,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://943a30de-aeaa-4acf-aac4-45335e1ec1d9-game-1","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "48030aed-cfb5-4145-9cd7-a578d3e149c4"
  generation: 2
  deletionTimestamp: "2026-12-29T07:20:06Z"
  deletionGracePeriodSeconds: 3600
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"6hp8zkmkfd","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"update-replacing-n4","rev":"6hp8zkmkfd","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"update-replacing"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-replacing-n4"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-replacing-n4"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
  hostIP: "127.1.0.4"
  podIP: "127.64.0.107"
  podIPs: [{"ip":"127.64.0.107"}]
  startTime: "2026-12-29T06:20:00Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:20:00Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://48030aed-cfb5-4145-9cd7-a578d3e149c4-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "475200cd-8eb6-4aae-9c8c-3c67d8e76d60"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"5","controller-revision-hash":"lx9tbkhcv4","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Creating","gss.dev/gs-update-priority":"0","gss.dev/id":"5","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-5"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"update-replacing-n5","node":"update-replacing-n5","rev":"lx9tbkhcv4","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658","controller":true,"blockOwnerDeletion":true}]
spec:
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
  nodeSelector: {"e2e.gss.dev/scenario":"update-replacing"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-replacing-n5"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-replacing-n5"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status: {"phase":"Pending","conditions":[{"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:06Z"}],"qosClass":"BestEffort"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-replacing-n1","node":"update-replacing-n1","pod":"b52b35fe-0ce2-4b42-ba08-989e75ab38df","rev":"6hp8zkmkfd","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"6hp8zkmkfd"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658"}]
  uid: "1e4f9dc3-9979-4d57-8d9f-c487aff6e6b7"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:03Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:03Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "update-replacing-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.112","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-replacing-n1"
  podIP: "127.64.0.112"
  revision: "6hp8zkmkfd"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-replacing-n3","node":"update-replacing-n3","pod":"943a30de-aeaa-4acf-aac4-45335e1ec1d9","rev":"6hp8zkmkfd","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"6hp8zkmkfd","intent":{"rev":"lx9tbkhcv4"}}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658"}]
  uid: "b592db0e-b09f-42b6-8c45-dd1116b0209e"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:01Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:01Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "update-replacing-n3"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.108","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-replacing-n3"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.108"
  revision: "6hp8zkmkfd"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-replacing-n4","node":"update-replacing-n4","rev":"lx9tbkhcv4","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"lx9tbkhcv4","unproven":true}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658"}]
  uid: "3bebcd82-0fa4-4328-855c-ca3ba8fce1f4"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:06Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:01Z","status":"True","type":"NodeNormal"}]
  currentState: "Deleting"
  desiredState: "Ready"
  home: "update-replacing-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-replacing-n4"
  podIP: "127.64.0.107"
  revision: "lx9tbkhcv4"
  waiting: {"message":"its pod is ending","reason":"Terminating"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-replacing-n5","node":"update-replacing-n5","pod":"475200cd-8eb6-4aae-9c8c-3c67d8e76d60","rev":"lx9tbkhcv4","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"lx9tbkhcv4","unproven":true}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658"}]
  uid: "f88778be-6b19-456b-a7be-d4c013c4b8c5"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.5:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:06Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:06Z","status":"True","type":"NodeNormal"}]
  currentState: "Creating"
  desiredState: "Ready"
  home: "update-replacing-n5"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-replacing-n5"
  revision: "lx9tbkhcv4"
  waiting: {"message":"its pod is starting","reason":"Starting"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"08e61595-d50b-47ab-bc20-ce69ddb17e99","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"8431a393-4e33-4782-a6be-98adf8353658","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
