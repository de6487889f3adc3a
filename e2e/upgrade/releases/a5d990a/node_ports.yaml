# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:19:45Z"
work: {"g-1 stopped":1,"g-1 created":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"dxqlcj7dvn"}
  ControllerRevision g-dxqlcj7dvn: {"number":"1"}
  Pod g-1: {"node":"n1","revision":"dxqlcj7dvn","images":"game:1","hotfixes":"","hostPorts":"","shard":"db-a","mergedIds":"2","cpu":"","claims":""}
  Pod g-3: {"node":"n3","revision":"dxqlcj7dvn","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"","shard":"db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n4","revision":"dxqlcj7dvn","images":"game:1","hotfixes":"","hostPorts":"","shard":"db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n5","revision":"dxqlcj7dvn","images":"game:1","hotfixes":"","hostPorts":"","shard":"db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"dxqlcj7dvn","address":"127.1.0.1:30667","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"dxqlcj7dvn","address":"127.1.0.3:32474","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n4","revision":"dxqlcj7dvn","address":"127.1.0.4:30761","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n5","revision":"dxqlcj7dvn","address":"127.1.0.5:32031","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
  Service g-1: {"nodePorts":"30667","leadsTo":"g-1","shard":"lb-a"}
  Service g-2: {"nodePorts":"31060","leadsTo":"g-1","shard":"lb-b"}
  Service g-3: {"nodePorts":"32474","leadsTo":"g-3","shard":"lb-a"}
  Service g-4: {"nodePorts":"30761","leadsTo":"","shard":"lb-b"}
  Service g-5: {"nodePorts":"32031","leadsTo":"g-5","shard":"lb-a"}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"node-ports-n1","uid":"fee8b4eb-2d5e-4b68-af44-bbef60f28592","labels":{"e2e.gss.dev/scenario":"node-ports","kubernetes.io/hostname":"node-ports-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:29Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"node-ports-n2","uid":"b8095a61-a45b-457d-8cd4-569fb75343f1","labels":{"e2e.gss.dev/scenario":"node-ports","kubernetes.io/hostname":"node-ports-n2"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:30Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"node-ports-n3","uid":"722a8610-7714-4e2b-9b52-5208294d3c44","labels":{"e2e.gss.dev/scenario":"node-ports","kubernetes.io/hostname":"node-ports-n3"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:30Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"node-ports-n4","uid":"f0781958-a0c2-43b1-a06c-e18c63ff3dd4","labels":{"e2e.gss.dev/scenario":"node-ports","kubernetes.io/hostname":"node-ports-n4"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:30Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"node-ports-n5","uid":"82844cce-b0bd-4d8d-b4c4-185b4bfb174e","labels":{"e2e.gss.dev/scenario":"node-ports","kubernetes.io/hostname":"node-ports-n5"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:30Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "gpdblbv6zr"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"bfef5805-23f5-4fad-822c-178606a12ae8","opened":"1-5","generation":3,"shards":[{"name":"balancer","serviceAnnotation":"example.com/group","fromId":1,"values":["lb-a","lb-b"]},{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"pool":"e14ca21a83b9dced","poolAt":1798525170892}'
    gss.dev/retired: "2:1"
  generation: 3
  name: "g"
  uid: "bfef5805-23f5-4fad-822c-178606a12ae8"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"node-ports"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  network: {"networkConf":[{"name":"PortProtocols","value":"7777/UDP"}],"networkType":"Kubernetes-NodePort"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]},{"name":"balancer","serviceAnnotation":"example.com/group","values":["lb-a","lb-b"]}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 4
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:19:38Z","message":"4 of 4 servers are Ready","observedGeneration":3,"reason":"AllReady","status":"True","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:19:31Z","observedGeneration":3,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:19:31Z","observedGeneration":3,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:19:38Z","observedGeneration":3,"reason":"Idle","status":"False","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:19:31Z","observedGeneration":3,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:19:31Z","observedGeneration":3,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 4
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 0
  observedGeneration: 3
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 4
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 4
  stoppedReplicas: 0
  updateRevision: "dxqlcj7dvn"
  updatedReadyReplicas: 4
  updatedReplicas: 4
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-dxqlcj7dvn","uid":"111fdede-f101-400e-aef9-0039272cb4d6","labels":{"controller-revision-hash":"dxqlcj7dvn","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"node-ports"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "78511eb1-d2d6-4c1e-8c4f-0626772e3d74"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"dxqlcj7dvn","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"node-ports-n1","node":"node-ports-n1","rev":"dxqlcj7dvn","env":"DB_HOST=db-a","service":"example.com/group=lb-a"}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"1"},{"name":"GSS_MERGED_IDS","value":"2"},{"name":"DB_HOST","value":"db-a"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"node-ports"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "node-ports-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["node-ports-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:35Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:35Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:35Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:35Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.91"
  podIPs: [{"ip":"127.64.0.91"}]
  startTime: "2026-12-29T06:19:35Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:35Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://78511eb1-d2d6-4c1e-8c4f-0626772e3d74-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "b2438688-20d2-4268-a674-33ad7cd1373e"
  generation: 2
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"dxqlcj7dvn","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"node-ports-n3","rev":"dxqlcj7dvn","env":"DB_HOST=db-a","service":"example.com/group=lb-a","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1-fix","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"3"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-a"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"node-ports"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "node-ports-n3"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["node-ports-n3"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
  hostIP: "127.1.0.3"
  podIP: "127.64.0.85"
  podIPs: [{"ip":"127.64.0.85"}]
  startTime: "2026-12-29T06:19:32Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:38Z"}},"lastState":{},"ready":true,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://b2438688-20d2-4268-a674-33ad7cd1373e-game-1","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "46b7b108-0013-47ab-aa8b-7b80171501f6"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"dxqlcj7dvn","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"true","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"node-ports-n4","rev":"dxqlcj7dvn","env":"DB_HOST=db-b","service":"example.com/group=lb-b","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"4"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-b"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"node-ports"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "node-ports-n4"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["node-ports-n4"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
  hostIP: "127.1.0.4"
  podIP: "127.64.0.87"
  podIPs: [{"ip":"127.64.0.87"}]
  startTime: "2026-12-29T06:19:32Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:32Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://46b7b108-0013-47ab-aa8b-7b80171501f6-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "a4202a98-4340-45fd-bb89-4eb5321e97a5"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"5","controller-revision-hash":"dxqlcj7dvn","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"5","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-5"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"node-ports-n5","rev":"dxqlcj7dvn","env":"DB_HOST=db-c","service":"example.com/group=lb-a","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"5"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-c"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"node-ports"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "node-ports-n5"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["node-ports-n5"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:32Z"}
  hostIP: "127.1.0.5"
  podIP: "127.64.0.86"
  podIPs: [{"ip":"127.64.0.86"}]
  startTime: "2026-12-29T06:19:32Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:32Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://a4202a98-4340-45fd-bb89-4eb5321e97a5-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"node-ports-n1","node":"node-ports-n1","pod":"78511eb1-d2d6-4c1e-8c4f-0626772e3d74","rev":"dxqlcj7dvn","env":"DB_HOST=db-a","service":"example.com/group=lb-a","meta":"dxqlcj7dvn"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8"}]
  uid: "54eadada-415e-479c-b411-9608863d83fc"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:30667"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:35Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:35Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "node-ports-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"7777","port":30667,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"10.96.251.99","ports":[{"name":"7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-NodePort"}
  nodeName: "node-ports-n1"
  podIP: "127.64.0.91"
  revision: "dxqlcj7dvn"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"node-ports-n3","node":"node-ports-n3","pod":"b2438688-20d2-4268-a674-33ad7cd1373e","rev":"dxqlcj7dvn","env":"DB_HOST=db-a","service":"example.com/group=lb-a","meta":"dxqlcj7dvn"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8"}]
  uid: "94c29685-9b65-4e4c-b118-82f526e37366"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:32474"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:32Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:32Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "node-ports-n3"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"7777","port":32474,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"10.96.17.154","ports":[{"name":"7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-NodePort"}
  nodeName: "node-ports-n3"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.85"
  revision: "dxqlcj7dvn"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"node-ports-n4","node":"node-ports-n4","pod":"46b7b108-0013-47ab-aa8b-7b80171501f6","rev":"dxqlcj7dvn","env":"DB_HOST=db-b","service":"example.com/group=lb-b","meta":"dxqlcj7dvn"}'
  generation: 2
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8"}]
  uid: "d587bdac-7594-436f-95ad-9af5d702ef6d"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":true,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:30761"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:32Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:32Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "node-ports-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"NotReady","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"7777","port":30761,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"10.96.209.127","ports":[{"name":"7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-NodePort"}
  nodeName: "node-ports-n4"
  podIP: "127.64.0.87"
  revision: "dxqlcj7dvn"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"node-ports-n5","node":"node-ports-n5","pod":"a4202a98-4340-45fd-bb89-4eb5321e97a5","rev":"dxqlcj7dvn","env":"DB_HOST=db-c","service":"example.com/group=lb-a","meta":"dxqlcj7dvn"}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8"}]
  uid: "52fb9401-b953-4ece-b08d-af3f5c0c51f5"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.5:32031"
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:32Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:32Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "node-ports-n5"
  id: 5
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"7777","port":32031,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"10.96.181.124","ports":[{"name":"7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-NodePort"}
  nodeName: "node-ports-n5"
  podIP: "127.64.0.86"
  revision: "dxqlcj7dvn"
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"53ae5f3a-da2e-4978-aad2-69bf684c83fa","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-1"
  uid: "11d262c9-627a-4070-b9bc-e540cd5fb601"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"d582c783292103be"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  ports: [{"name":"7777","protocol":"UDP","port":7777,"targetPort":7777,"nodePort":30667}]
  selector: {"statefulset.kubernetes.io/pod-name":"g-1"}
  clusterIP: "10.96.251.99"
  clusterIPs: ["10.96.251.99"]
  type: "NodePort"
  sessionAffinity: "None"
  externalTrafficPolicy: "Cluster"
  ipFamilies: ["IPv4"]
  ipFamilyPolicy: "SingleStack"
  internalTrafficPolicy: "Cluster"
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-2"
  uid: "2deb9b4a-ff4d-412b-b629-68462a505730"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-b","gss.dev/annotations":"example.com/group","gss.dev/digest":"bcdda67fa5d0e175"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  ports: [{"name":"7777","protocol":"UDP","port":7777,"targetPort":7777,"nodePort":31060}]
  selector: {"statefulset.kubernetes.io/pod-name":"g-1"}
  clusterIP: "10.96.151.179"
  clusterIPs: ["10.96.151.179"]
  type: "NodePort"
  sessionAffinity: "None"
  externalTrafficPolicy: "Cluster"
  ipFamilies: ["IPv4"]
  ipFamilyPolicy: "SingleStack"
  internalTrafficPolicy: "Cluster"
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-3"
  uid: "7448381e-4779-4002-b810-db9b0e6c3424"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"61b8c7f6d09b6660"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  ports: [{"name":"7777","protocol":"UDP","port":7777,"targetPort":7777,"nodePort":32474}]
  selector: {"statefulset.kubernetes.io/pod-name":"g-3"}
  clusterIP: "10.96.17.154"
  clusterIPs: ["10.96.17.154"]
  type: "NodePort"
  sessionAffinity: "None"
  externalTrafficPolicy: "Cluster"
  ipFamilies: ["IPv4"]
  ipFamilyPolicy: "SingleStack"
  internalTrafficPolicy: "Cluster"
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-4"
  uid: "7ace16ea-8b16-442f-97d2-966181b72243"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-b","gss.dev/annotations":"example.com/group","gss.dev/digest":"e3cbbc977bbd7a20"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  ports: [{"name":"7777","protocol":"UDP","port":7777,"targetPort":7777,"nodePort":30761}]
  selector: {"gss.dev/svc-selector-disabled":"g-4"}
  clusterIP: "10.96.209.127"
  clusterIPs: ["10.96.209.127"]
  type: "NodePort"
  sessionAffinity: "None"
  externalTrafficPolicy: "Cluster"
  ipFamilies: ["IPv4"]
  ipFamilyPolicy: "SingleStack"
  internalTrafficPolicy: "Cluster"
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-5"
  uid: "45d0590f-593f-41f7-9c5e-704caacb5528"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"a50be932adf6506a"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"bfef5805-23f5-4fad-822c-178606a12ae8","controller":true,"blockOwnerDeletion":true}]
spec:
  ports: [{"name":"7777","protocol":"UDP","port":7777,"targetPort":7777,"nodePort":32031}]
  selector: {"statefulset.kubernetes.io/pod-name":"g-5"}
  clusterIP: "10.96.181.124"
  clusterIPs: ["10.96.181.124"]
  type: "NodePort"
  sessionAffinity: "None"
  externalTrafficPolicy: "Cluster"
  ipFamilies: ["IPv4"]
  ipFamilyPolicy: "SingleStack"
  internalTrafficPolicy: "Cluster"
status: {"loadBalancer":{}}
