# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:57:39Z"
work: {"g-3 stopped":1,"g-3 created":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"c6989f7vj9"}
  ControllerRevision g-c6989f7vj9: {"number":"1"}
  Pod g-1: {"node":"n1","revision":"c6989f7vj9","images":"game:1","hotfixes":"","hostPorts":"","shard":"db-a","mergedIds":"2","cpu":"","claims":""}
  Pod g-3: {"node":"n3","revision":"c6989f7vj9","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"","shard":"db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n4","revision":"c6989f7vj9","images":"game:1","hotfixes":"","hostPorts":"","shard":"db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n5","revision":"c6989f7vj9","images":"game:1","hotfixes":"","hostPorts":"","shard":"db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"c6989f7vj9","address":"","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"c6989f7vj9","address":"","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n4","revision":"c6989f7vj9","address":"","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n5","revision":"c6989f7vj9","address":"","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
  Service g-1: {"nodePorts":"","leadsTo":"g-1","shard":"lb-a"}
  Service g-2: {"nodePorts":"","leadsTo":"g-1","shard":"lb-b"}
  Service g-3: {"nodePorts":"","leadsTo":"g-3","shard":"lb-a"}
  Service g-4: {"nodePorts":"","leadsTo":"g-4","shard":"lb-b"}
  Service g-5: {"nodePorts":"","leadsTo":"g-5","shard":"lb-a"}
  Ingress g-1: {"paths":"/1"}
  Ingress g-2: {"paths":"/2"}
  Ingress g-3: {"paths":"/3"}
  Ingress g-4: {"paths":"/4"}
  Ingress g-5: {"paths":"/5"}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"halted-n1","uid":"e7280a39-0e50-4ed4-a865-feea5419fb87","labels":{"e2e.gss.dev/scenario":"halted","kubernetes.io/hostname":"halted-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:57:34Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"halted-n2","uid":"66944433-d94c-4bc4-8bde-132e73ba0520","labels":{"e2e.gss.dev/scenario":"halted","kubernetes.io/hostname":"halted-n2"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:57:34Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"halted-n3","uid":"8bba54df-cb8c-46af-aca3-69125bd17d7b","labels":{"e2e.gss.dev/scenario":"halted","kubernetes.io/hostname":"halted-n3"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:57:34Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"halted-n4","uid":"9487e3e0-4921-4397-a9a4-c6c34f7b4d2c","labels":{"e2e.gss.dev/scenario":"halted","kubernetes.io/hostname":"halted-n4"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:57:34Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"halted-n5","uid":"f5dd74a6-c544-4b51-9b3f-8a0776da23f6","labels":{"e2e.gss.dev/scenario":"halted","kubernetes.io/hostname":"halted-n5"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:57:34Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "7dpvgp9dff"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","opened":"1-5","generation":3,"shards":[{"name":"balancer","serviceAnnotation":"example.com/group","fromId":1,"values":["lb-a","lb-b"]},{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"pool":"2d76b09395f8bf4e","poolAt":1798527455005}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "7893badb-ccd3-4da9-a496-bc189ef285fc"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"halted"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  network: {"networkConf":[{"name":"Path","value":"/<id>"},{"name":"PathType","value":"Prefix"},{"name":"Port","value":"8080"}],"networkType":"Kubernetes-Ingress"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-z"]},{"name":"balancer","serviceAnnotation":"example.com/group","values":["lb-z"]}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 4
  conditions:
    -
      lastTransitionTime: "2026-12-29T06:57:38Z"
      message: "spec.shards: shard balancer of server 1 would change from example.com/group=lb-a to example.com/group=lb-z. If that is meant, run: kubectl annotate gss g -n halted --overwrite gss.dev/confirm=4; 4 of 4 servers are Ready"
      observedGeneration: 4
      reason: "RiskyEdit"
      status: "False"
      type: "Ready"
    - {"lastTransitionTime":"2026-12-29T06:57:35Z","observedGeneration":4,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:57:35Z","observedGeneration":4,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:57:37Z","observedGeneration":4,"reason":"Idle","status":"False","type":"Reconciling"}
    -
      lastTransitionTime: "2026-12-29T06:57:38Z"
      message: "spec.shards: shard balancer of server 1 would change from example.com/group=lb-a to example.com/group=lb-z. If that is meant, run: kubectl annotate gss g -n halted --overwrite gss.dev/confirm=4"
      observedGeneration: 4
      reason: "RiskyEdit"
      status: "True"
      type: "Stalled"
    - {"lastTransitionTime":"2026-12-29T06:57:35Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 4
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 0
  observedGeneration: 4
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 4
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 4
  stoppedReplicas: 0
  updateRevision: "c6989f7vj9"
  updatedReadyReplicas: 4
  updatedReplicas: 4
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-c6989f7vj9","uid":"125eba6d-4c67-44b1-9fd1-b2f2b24fca33","labels":{"controller-revision-hash":"c6989f7vj9","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"halted"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "4cc27e6d-ad5c-48cb-80b6-e733068014e9"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"c6989f7vj9","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"halted-n1","node":"halted-n1","rev":"c6989f7vj9","env":"DB_HOST=db-a","service":"example.com/group=lb-a"}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"1"},{"name":"GSS_MERGED_IDS","value":"2"},{"name":"DB_HOST","value":"db-a"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"halted"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "halted-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["halted-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:36Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:36Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:36Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:36Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.6"
  podIPs: [{"ip":"127.64.0.6"}]
  startTime: "2026-12-29T06:57:36Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:57:36Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://4cc27e6d-ad5c-48cb-80b6-e733068014e9-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "255a1e40-abb9-4b78-b229-d6975d95f0ad"
  generation: 2
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"c6989f7vj9","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"halted-n3","rev":"c6989f7vj9","env":"DB_HOST=db-a","service":"example.com/group=lb-a","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1-fix","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"3"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-a"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"halted"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "halted-n3"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["halted-n3"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
  hostIP: "127.1.0.3"
  podIP: "127.64.0.3"
  podIPs: [{"ip":"127.64.0.3"}]
  startTime: "2026-12-29T06:57:35Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:57:37Z"}},"lastState":{},"ready":true,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://255a1e40-abb9-4b78-b229-d6975d95f0ad-game-1","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "4687500b-da2b-4861-9994-4d866b2d128b"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"c6989f7vj9","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"halted-n4","rev":"c6989f7vj9","env":"DB_HOST=db-b","service":"example.com/group=lb-b","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"4"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-b"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"halted"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "halted-n4"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["halted-n4"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
  hostIP: "127.1.0.4"
  podIP: "127.64.0.4"
  podIPs: [{"ip":"127.64.0.4"}]
  startTime: "2026-12-29T06:57:35Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:57:35Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://4687500b-da2b-4861-9994-4d866b2d128b-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "d36e2f00-e21f-4cf4-b851-5b2c94c27f0e"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"5","controller-revision-hash":"c6989f7vj9","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"5","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-5"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"halted-n5","rev":"c6989f7vj9","env":"DB_HOST=db-c","service":"example.com/group=lb-a","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"5"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-c"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"halted"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "halted-n5"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["halted-n5"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:57:35Z"}
  hostIP: "127.1.0.5"
  podIP: "127.64.0.5"
  podIPs: [{"ip":"127.64.0.5"}]
  startTime: "2026-12-29T06:57:35Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:57:35Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://d36e2f00-e21f-4cf4-b851-5b2c94c27f0e-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"halted-n1","node":"halted-n1","pod":"4cc27e6d-ad5c-48cb-80b6-e733068014e9","rev":"c6989f7vj9","env":"DB_HOST=db-a","service":"example.com/group=lb-a","meta":"c6989f7vj9"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc"}]
  uid: "852813ce-3111-4c3b-8c22-6ed0fef23177"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:57:36Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:57:36Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "halted-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.75.93","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  nodeName: "halted-n1"
  podIP: "127.64.0.6"
  revision: "c6989f7vj9"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"halted-n3","node":"halted-n3","pod":"255a1e40-abb9-4b78-b229-d6975d95f0ad","rev":"c6989f7vj9","env":"DB_HOST=db-a","service":"example.com/group=lb-a","meta":"c6989f7vj9"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc"}]
  uid: "494bf1fc-ffe0-42cc-8238-916e06b0ae1d"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:57:35Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:57:35Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "halted-n3"
  id: 3
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.68.196","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  nodeName: "halted-n3"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.3"
  revision: "c6989f7vj9"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"halted-n4","node":"halted-n4","pod":"4687500b-da2b-4861-9994-4d866b2d128b","rev":"c6989f7vj9","env":"DB_HOST=db-b","service":"example.com/group=lb-b","meta":"c6989f7vj9"}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc"}]
  uid: "f7112bfc-d40a-4127-8cde-816ce9c0d50e"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:57:35Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:57:35Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "halted-n4"
  id: 4
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.138.93","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  nodeName: "halted-n4"
  podIP: "127.64.0.4"
  revision: "c6989f7vj9"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"halted-n5","node":"halted-n5","pod":"d36e2f00-e21f-4cf4-b851-5b2c94c27f0e","rev":"c6989f7vj9","env":"DB_HOST=db-c","service":"example.com/group=lb-a","meta":"c6989f7vj9"}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc"}]
  uid: "f518ccde-068b-4fab-9fe6-e91f35a27020"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:57:35Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:57:35Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "halted-n5"
  id: 5
  networkStatus: {"currentNetworkState":"NotReady","desiredNetworkState":"Ready","internalAddresses":[{"ip":"10.96.37.255","ports":[{"name":"8080","port":8080,"protocol":"TCP"}]}],"networkType":"Kubernetes-Ingress"}
  nodeName: "halted-n5"
  podIP: "127.64.0.5"
  revision: "c6989f7vj9"
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"93901be9-a427-453f-ba6c-e816f8f0a3b0","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-1"
  uid: "4dcc478c-4ab9-4077-b524-b1f8526752a8"
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"68abda7a60a8c24d"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-1"},"clusterIP":"10.96.75.93","clusterIPs":["10.96.75.93"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-2"
  uid: "496b48eb-72ea-446d-a1b7-1f32e5e84c57"
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-b","gss.dev/annotations":"example.com/group","gss.dev/digest":"8150fb7de3f8e496"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-1"},"clusterIP":"10.96.167.3","clusterIPs":["10.96.167.3"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-3"
  uid: "54001475-46ff-46d8-9ea0-7b064573ca44"
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"69ae22620e70114f"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-3"},"clusterIP":"10.96.68.196","clusterIPs":["10.96.68.196"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-4"
  uid: "2985403b-88b0-4d04-9be8-b23ca71ad79f"
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-b","gss.dev/annotations":"example.com/group","gss.dev/digest":"3de5d761babb74a1"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-4"},"clusterIP":"10.96.138.93","clusterIPs":["10.96.138.93"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "v1"
kind: "Service"
metadata:
  name: "g-5"
  uid: "b407db18-7265-4fe2-87ba-1d374edf1e6f"
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"example.com/group":"lb-a","gss.dev/annotations":"example.com/group","gss.dev/digest":"ba9b38d89e613299"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"ports":[{"name":"8080","protocol":"TCP","port":8080,"targetPort":8080}],"selector":{"statefulset.kubernetes.io/pod-name":"g-5"},"clusterIP":"10.96.37.255","clusterIPs":["10.96.37.255"],"type":"ClusterIP","sessionAffinity":"None","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-1"
  uid: "5669e7db-0502-4438-8259-2f5d9c6023e6"
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/1","pathType":"Prefix","backend":{"service":{"name":"g-1","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-2"
  uid: "32569316-ccc3-413c-84d3-e62849e752f5"
  generation: 1
  labels: {"gss.dev/id":"2","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/2","pathType":"Prefix","backend":{"service":{"name":"g-2","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-3"
  uid: "0d5274cb-966b-4684-9247-634d40957ee9"
  generation: 1
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/3","pathType":"Prefix","backend":{"service":{"name":"g-3","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-4"
  uid: "090d0713-e1fc-41de-a612-673ad9f48806"
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/4","pathType":"Prefix","backend":{"service":{"name":"g-4","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  name: "g-5"
  uid: "b6285962-1fb2-460d-9d14-1f1692d1c095"
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  annotations: {"gss.dev/digest":"2079ff4750abdd1e"}
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7893badb-ccd3-4da9-a496-bc189ef285fc","controller":true,"blockOwnerDeletion":true}]
spec: {"rules":[{"http":{"paths":[{"path":"/5","pathType":"Prefix","backend":{"service":{"name":"g-5","port":{"number":8080}}}}]}}]}
status: {"loadBalancer":{}}
