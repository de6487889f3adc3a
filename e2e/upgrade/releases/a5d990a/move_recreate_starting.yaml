# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:50:52Z"
work: {}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"pdw2h4w95v"}
  ControllerRevision g-pdw2h4w95v: {"number":"1"}
  Pod g-1: {"node":"n1","revision":"pdw2h4w95v","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":""}
  Pod g-3: {"node":"n2","revision":"pdw2h4w95v","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n3","revision":"pdw2h4w95v","images":"game:1","hotfixes":"","hostPorts":"8003","shard":"db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n4","revision":"pdw2h4w95v","images":"game:1","hotfixes":"","hostPorts":"8004","shard":"db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"pdw2h4w95v","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n2","revision":"pdw2h4w95v","address":"127.1.0.2:8002","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n3","revision":"pdw2h4w95v","address":"127.1.0.3:8003","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n4","revision":"pdw2h4w95v","address":"127.1.0.4:8004","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-starting-n1","uid":"6d53c50d-9887-46bd-8d86-e5fa2aa6b3ce","labels":{"e2e.gss.dev/scenario":"move-recreate-starting","kubernetes.io/hostname":"move-recreate-starting-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:42Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-starting-n2","uid":"1b1719fa-6f8e-479b-bae8-8be72ac403a6","labels":{"e2e.gss.dev/scenario":"move-recreate-starting","kubernetes.io/hostname":"move-recreate-starting-n2"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-starting-n3","uid":"e80b355c-5b30-47a7-8e95-d34cdc4ce822","labels":{"e2e.gss.dev/scenario":"move-recreate-starting","kubernetes.io/hostname":"move-recreate-starting-n3"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-recreate-starting-n4","uid":"50927a3c-85de-43c9-b694-dd98dd69e03d","labels":{"e2e.gss.dev/scenario":"move-recreate-starting","kubernetes.io/hostname":"move-recreate-starting-n4"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "vb4hwxknhx"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"469fd37f-811e-4710-96b4-dd0b7e472c18","opened":"1-5","generation":5,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"pool":"a932d0233d583046","poolAt":1798527048642}'
    gss.dev/retired: "2:1"
  generation: 5
  name: "g"
  uid: "469fd37f-811e-4710-96b4-dd0b7e472c18"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-recreate-starting"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Recreate"},"windows":[{"duration":"4h","start":"2026-12-29T06:50:48Z"}]}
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
    - {"lastTransitionTime":"2026-12-29T06:50:49Z","message":"1 of 4 servers are Ready","observedGeneration":5,"reason":"Rebalancing","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:50:48Z","message":"0 servers are misplaced","observedGeneration":5,"reason":"Rebalancing","status":"False","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:50:43Z","observedGeneration":5,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:50:49Z","message":"1 of 4 servers are Ready","observedGeneration":5,"reason":"Rebalancing","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:50:43Z","observedGeneration":5,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:50:43Z","observedGeneration":5,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 4
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 0
  nextWindow: "2026-12-29T06:50:48Z"
  observedGeneration: 5
  poolSize: 4
  preDeleteReplicas: 0
  readyReplicas: 1
  rebalance: {"held":0,"moving":3,"phase":"Running"}
  replicas: 4
  stoppedReplicas: 0
  updateRevision: "pdw2h4w95v"
  updatedReadyReplicas: 1
  updatedReplicas: 4
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-pdw2h4w95v","uid":"ad1bc110-29b4-4fff-8515-0da7ed5f22cc","labels":{"controller-revision-hash":"pdw2h4w95v","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-recreate-starting"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "2a73746f-4f50-4d43-9151-5acf3a7656d1"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"pdw2h4w95v","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-recreate-starting-n1","node":"move-recreate-starting-n1","rev":"pdw2h4w95v","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"downtimeAt":1798527049791}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-recreate-starting"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-recreate-starting-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-recreate-starting-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.20"
  podIPs: [{"ip":"127.64.0.20"}]
  startTime: "2026-12-29T06:50:50Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:50:50Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://2a73746f-4f50-4d43-9151-5acf3a7656d1-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "35387a59-cb48-43e4-b0c1-3ebc91827ae9"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"pdw2h4w95v","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"NotReady","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"move-recreate-starting-n2","node":"move-recreate-starting-n1","rev":"pdw2h4w95v","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"returnable":true,"from":{"home":"move-recreate-starting-n1"},"movedAt":1798527049791,"downtimeAt":1798527049791}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-recreate-starting"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-recreate-starting-n2"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-recreate-starting-n2"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"ContainersReady","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Ready","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
  hostIP: "127.1.0.2"
  podIP: "127.64.0.21"
  podIPs: [{"ip":"127.64.0.21"}]
  startTime: "2026-12-29T06:50:50Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:50:50Z"}},"lastState":{},"ready":false,"restartCount":0,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://35387a59-cb48-43e4-b0c1-3ebc91827ae9-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "44a670ad-44e7-4fe9-b79d-a12adca93142"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"pdw2h4w95v","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"NotReady","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-recreate-starting-n3","node":"move-recreate-starting-n1","rev":"pdw2h4w95v","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"returnable":true,"from":{"home":"move-recreate-starting-n1"},"movedAt":1798527049742,"downtimeAt":1798527049742}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-recreate-starting"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-recreate-starting-n3"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-recreate-starting-n3"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"ContainersReady","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Ready","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
  hostIP: "127.1.0.3"
  podIP: "127.64.0.19"
  podIPs: [{"ip":"127.64.0.19"}]
  startTime: "2026-12-29T06:50:50Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:50:50Z"}},"lastState":{},"ready":false,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://44a670ad-44e7-4fe9-b79d-a12adca93142-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "0d81ee6e-3427-4de8-a3af-5ee81a6b397a"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"5","controller-revision-hash":"pdw2h4w95v","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"NotReady","gss.dev/gs-update-priority":"0","gss.dev/id":"5","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-5"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-recreate-starting-n4","node":"move-recreate-starting-n1","rev":"pdw2h4w95v","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"returnable":true,"from":{"home":"move-recreate-starting-n1"},"movedAt":1798527049948,"downtimeAt":1798527049948}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-recreate-starting"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-recreate-starting-n4"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-recreate-starting-n4"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"ContainersReady","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
    - {"type":"Ready","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:50Z"}
  hostIP: "127.1.0.4"
  podIP: "127.64.0.22"
  podIPs: [{"ip":"127.64.0.22"}]
  startTime: "2026-12-29T06:50:50Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:50:50Z"}},"lastState":{},"ready":false,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://0d81ee6e-3427-4de8-a3af-5ee81a6b397a-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-starting-n1","node":"move-recreate-starting-n1","pod":"2a73746f-4f50-4d43-9151-5acf3a7656d1","rev":"pdw2h4w95v","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"pdw2h4w95v","downtimeAt":1798527049791}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18"}]
  uid: "5e5dd015-4039-4009-8285-a911b4031bf4"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:50Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:50Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-recreate-starting-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.20","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-recreate-starting-n1"
  podIP: "127.64.0.20"
  revision: "pdw2h4w95v"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-starting-n2","node":"move-recreate-starting-n2","pod":"35387a59-cb48-43e4-b0c1-3ebc91827ae9","rev":"pdw2h4w95v","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"pdw2h4w95v","returnable":true,"from":{"home":"move-recreate-starting-n1"},"movedAt":1798527049791,"downtimeAt":1798527049791}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18"}]
  uid: "c22db2e8-0415-46b1-a93e-d3214610f04c"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.2:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:50Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:50Z","status":"True","type":"NodeNormal"}]
  currentState: "NotReady"
  desiredState: "Ready"
  home: "move-recreate-starting-n2"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.2","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.21","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-recreate-starting-n2"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.21"
  revision: "pdw2h4w95v"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-starting-n3","node":"move-recreate-starting-n3","pod":"44a670ad-44e7-4fe9-b79d-a12adca93142","rev":"pdw2h4w95v","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"pdw2h4w95v","returnable":true,"from":{"home":"move-recreate-starting-n1"},"movedAt":1798527049742,"downtimeAt":1798527049742}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18"}]
  uid: "398160ec-7bd3-4966-9cc4-8455ccba917b"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:49Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:50Z","status":"True","type":"NodeNormal"}]
  currentState: "NotReady"
  desiredState: "Ready"
  home: "move-recreate-starting-n3"
  id: 4
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.19","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-recreate-starting-n3"
  podIP: "127.64.0.19"
  revision: "pdw2h4w95v"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-recreate-starting-n4","node":"move-recreate-starting-n4","pod":"0d81ee6e-3427-4de8-a3af-5ee81a6b397a","rev":"pdw2h4w95v","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"pdw2h4w95v","returnable":true,"from":{"home":"move-recreate-starting-n1"},"movedAt":1798527049948,"downtimeAt":1798527049948}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18"}]
  uid: "b1a03f22-d383-4047-9958-03cfccbe7f44"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:50Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:50Z","status":"True","type":"NodeNormal"}]
  currentState: "NotReady"
  desiredState: "Ready"
  home: "move-recreate-starting-n4"
  id: 5
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.22","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-recreate-starting-n4"
  podIP: "127.64.0.22"
  revision: "pdw2h4w95v"
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"ec5a3387-56af-4696-91fc-d6810b179f69","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"469fd37f-811e-4710-96b4-dd0b7e472c18","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
