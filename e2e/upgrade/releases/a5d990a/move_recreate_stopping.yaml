# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:19:47Z"
work: {"g-3 stopped":1,"g-3 created":1,"g-1 created":1,"g-5 created":1,"g-4 created":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"s248zdgmpt"}
  ControllerRevision g-s248zdgmpt: {"number":"1"}
  Pod g-1: {"node":"n1","revision":"s248zdgmpt","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":""}
  Pod g-3: {"node":"n2","revision":"s248zdgmpt","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n3","revision":"s248zdgmpt","images":"game:1","hotfixes":"","hostPorts":"8003","shard":"db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n4","revision":"s248zdgmpt","images":"game:1","hotfixes":"","hostPorts":"8004","shard":"db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"s248zdgmpt","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n2","revision":"s248zdgmpt","address":"127.1.0.2:8002","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n3","revision":"s248zdgmpt","address":"127.1.0.3:8003","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n4","revision":"s248zdgmpt","address":"127.1.0.4:8004","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-stopping-n1","uid":"96ad8aca-5f3c-42c6-9771-00aac0923eb6","labels":{"e2e.gss.dev/scenario":"move-recreate-stopping","kubernetes.io/hostname":"move-recreate-stopping-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:29Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-stopping-n2","uid":"d2bb7c5f-8bb6-4b60-8738-3faec3152a46","labels":{"e2e.gss.dev/scenario":"move-recreate-stopping","kubernetes.io/hostname":"move-recreate-stopping-n2"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:39Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-stopping-n3","uid":"d3e3ffff-60eb-4d1b-95ea-d3fddd8b9e07","labels":{"e2e.gss.dev/scenario":"move-recreate-stopping","kubernetes.io/hostname":"move-recreate-stopping-n3"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:39Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-stopping-n4","uid":"6943ecf7-45c3-489b-b6e0-7184e2acfe0a","labels":{"e2e.gss.dev/scenario":"move-recreate-stopping","kubernetes.io/hostname":"move-recreate-stopping-n4"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:40Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "vgn64g64kz"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d","opened":"1-5","generation":5,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"pool":"83167b2ee0cef9a6","poolAt":1798525180224}'
    gss.dev/retired: "2:1"
  generation: 5
  name: "g"
  uid: "3717006a-0fb7-42ef-ae34-67572cc75c4d"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-recreate-stopping"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Recreate"},"windows":[{"duration":"4h","start":"2026-12-29T06:19:41Z"}]}
  network: {"networkConf":[{"name":"ContainerPorts","value":"game:7777/UDP"}],"networkType":"Kubernetes-HostPort"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 0
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:19:42Z","message":"0 of 4 servers are Ready; 3 FullDowntime (g-1: it starts once the others have stopped); 1 Terminating (g-4: its pod is ending)","observedGeneration":5,"reason":"Rebalancing","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:19:40Z","message":"1 servers are misplaced","observedGeneration":5,"reason":"Rebalancing","status":"False","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:19:30Z","observedGeneration":5,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:19:42Z","message":"0 of 4 servers are Ready; 3 FullDowntime (g-1: it starts once the others have stopped); 1 Terminating (g-4: its pod is ending)","observedGeneration":5,"reason":"Rebalancing","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:19:30Z","observedGeneration":5,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:19:30Z","observedGeneration":5,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 2
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 1
  nextWindow: "2026-12-29T06:19:41Z"
  observedGeneration: 5
  poolSize: 4
  preDeleteReplicas: 0
  readyReplicas: 1
  rebalance: {"held":0,"moving":3,"phase":"Running"}
  replicas: 2
  stoppedReplicas: 0
  updateRevision: "s248zdgmpt"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-s248zdgmpt","uid":"95418376-f34a-4623-9066-2bbf1b156264","labels":{"controller-revision-hash":"s248zdgmpt","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-recreate-stopping"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "59dce269-2b7f-4edf-96c6-68f1cece45fb"
  generation: 2
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"s248zdgmpt","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"move-recreate-stopping-n1","rev":"s248zdgmpt","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-recreate-stopping"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-recreate-stopping-n1"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-recreate-stopping-n1"]}]}]}}}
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
  podIP: "127.64.0.79"
  podIPs: [{"ip":"127.64.0.79"}]
  startTime: "2026-12-29T06:19:31Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:38Z"}},"lastState":{},"ready":true,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://59dce269-2b7f-4edf-96c6-68f1cece45fb-game-1","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "9df0cb13-1829-431b-9939-84e74445abe1"
  generation: 2
  deletionTimestamp: "2026-12-29T07:19:43Z"
  deletionGracePeriodSeconds: 3600
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"s248zdgmpt","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-recreate-stopping-n1","rev":"s248zdgmpt","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
    sim.gss.dev/steer: "hold-termination"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-recreate-stopping"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-recreate-stopping-n1"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-recreate-stopping-n1"]}]}]}}}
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
  podIP: "127.64.0.76"
  podIPs: [{"ip":"127.64.0.76"}]
  startTime: "2026-12-29T06:19:31Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:31Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://9df0cb13-1829-431b-9939-84e74445abe1-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-stopping-n1","node":"move-recreate-stopping-n1","rev":"s248zdgmpt","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"s248zdgmpt","downtimeAt":1798525183162,"together":true}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d"}]
  uid: "0f12c8dd-469e-4ca2-a705-745b407008bf"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:43Z","reason":"NoPod","status":"False","type":"PodNormal"}]
  currentState: "Creating"
  desiredState: "Ready"
  home: "move-recreate-stopping-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "s248zdgmpt"
  waiting: {"message":"it starts once the others have stopped","reason":"FullDowntime"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-stopping-n1","node":"move-recreate-stopping-n1","pod":"59dce269-2b7f-4edf-96c6-68f1cece45fb","rev":"s248zdgmpt","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"s248zdgmpt","intent":{"move":true,"to":{"home":"move-recreate-stopping-n2"},"together":true,"downtime":true}}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d"}]
  uid: "7e410896-3931-4ba7-ba41-6e5119902309"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:31Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:31Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-recreate-stopping-n1"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.79","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-recreate-stopping-n1"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.79"
  revision: "s248zdgmpt"
  target: "move-recreate-stopping-n2"
  waiting: {"message":"it stops together with the others","reason":"FullDowntime"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-stopping-n3","node":"move-recreate-stopping-n1","rev":"s248zdgmpt","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"s248zdgmpt","returnable":true,"from":{"home":"move-recreate-stopping-n1"},"movedAt":1798525183221,"downtimeAt":1798525183221,"together":true}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d"}]
  uid: "39cc1610-021c-4134-b682-1ccbffce29dd"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:43Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:32Z","status":"True","type":"NodeNormal"}]
  currentState: "Deleting"
  desiredState: "Ready"
  home: "move-recreate-stopping-n3"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-recreate-stopping-n1"
  podIP: "127.64.0.76"
  revision: "s248zdgmpt"
  waiting: {"message":"its pod is ending","reason":"Terminating"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-stopping-n4","node":"move-recreate-stopping-n1","rev":"s248zdgmpt","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"s248zdgmpt","returnable":true,"from":{"home":"move-recreate-stopping-n1"},"movedAt":1798525183189,"downtimeAt":1798525183189,"together":true}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d"}]
  uid: "5ab9d6d4-185f-4ee9-ab3f-35756a1654e6"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:43Z","reason":"NoPod","status":"False","type":"PodNormal"}]
  currentState: "Creating"
  desiredState: "Ready"
  home: "move-recreate-stopping-n4"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  revision: "s248zdgmpt"
  waiting: {"message":"it starts once the others have stopped","reason":"FullDowntime"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"c73609b4-52bc-4fa4-8337-8af28add84eb","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"3717006a-0fb7-42ef-ae34-67572cc75c4d","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
