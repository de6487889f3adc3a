# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:19:46Z"
work: {}
outcome:
  GameServerSet g: {"retired":"","confirmation":"0","revision":"md8rf6lmx7"}
  ControllerRevision g-md8rf6lmx7: {"number":"1"}
  Pod g-1: {"node":"n1","revision":"md8rf6lmx7","images":"game:1","hotfixes":"","hostPorts":"","shard":"","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"Allocated","home":"n1","revision":"md8rf6lmx7","address":"","probes":"idle"}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"probed-n1","uid":"1e0c762e-0688-4720-875d-0db8b8dd5cc4","labels":{"e2e.gss.dev/scenario":"probed","kubernetes.io/hostname":"probed-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:36Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "hjd6rsljvr"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"7c52b863-0cd1-42db-bcad-066bdf7efe06","opened":"1","generation":3,"replicas":1,"pool":"0995472b625af936","poolAt":1798525177456}'
  generation: 3
  name: "g"
  uid: "7c52b863-0cd1-42db-bcad-066bdf7efe06"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"probed"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 1
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  serviceQualities: [{"failureThreshold":3,"httpGet":{"path":"/players","port":35751,"scheme":"HTTP"},"initialDelaySeconds":86400,"name":"players","periodSeconds":1,"permanent":false,"serviceQualityAction":[{"opsState":"WaitToBeDeleted","result":"idle","state":true}],"successThreshold":1,"timeoutSeconds":30}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 1
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:19:38Z","message":"1 of 1 servers are Ready","observedGeneration":3,"reason":"AllReady","status":"True","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:19:37Z","observedGeneration":3,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:19:37Z","observedGeneration":3,"reason":"Updated","status":"True","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:19:38Z","observedGeneration":3,"reason":"Idle","status":"False","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:19:37Z","observedGeneration":3,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:19:37Z","observedGeneration":3,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 1
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 0
  observedGeneration: 3
  poolSize: 1
  preDeleteReplicas: 0
  readyReplicas: 1
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 1
  stoppedReplicas: 0
  updateRevision: "md8rf6lmx7"
  updatedReadyReplicas: 1
  updatedReplicas: 1
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-md8rf6lmx7","uid":"e4fb7d23-4092-4e88-828d-9e0d54d7be48","labels":{"controller-revision-hash":"md8rf6lmx7","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7c52b863-0cd1-42db-bcad-066bdf7efe06","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"probed"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "8a290d3d-5e3f-483d-a9fc-6aa4bbebf6c6"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"md8rf6lmx7","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"Allocated","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"probed-n1","rev":"md8rf6lmx7","unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7c52b863-0cd1-42db-bcad-066bdf7efe06","controller":true,"blockOwnerDeletion":true}]
spec:
  containers: [{"name":"game","image":"game:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"1"},{"name":"GSS_MERGED_IDS"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"probed"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "probed-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["probed-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:38Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:38Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:38Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:19:38Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.92"
  podIPs: [{"ip":"127.64.0.92"}]
  startTime: "2026-12-29T06:19:38Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:19:38Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://8a290d3d-5e3f-483d-a9fc-6aa4bbebf6c6-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"probed-n1","node":"probed-n1","pod":"8a290d3d-5e3f-483d-a9fc-6aa4bbebf6c6","rev":"md8rf6lmx7","meta":"md8rf6lmx7","probes":[{"name":"players","state":true,"result":"idle","since":1798525180000,"firedAt":1798525180000}]}'
  generation: 3
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"7c52b863-0cd1-42db-bcad-066bdf7efe06"}]
  uid: "8d9838c4-7595-4ea1-9814-2b5295edb91c"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"Allocated","updatePriority":0}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T06:19:38Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:19:38Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "probed-n1"
  id: 1
  nodeName: "probed-n1"
  podIP: "127.64.0.92"
  revision: "md8rf6lmx7"
  serviceQualitiesConditions: [{"lastActionTransitionTime":"2026-12-29T06:19:40Z","lastTransitionTime":"2026-12-29T06:19:40Z","name":"players","result":"idle","status":"True"}]
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"5c46efae-0b71-4c05-b832-362f61a98277","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"7c52b863-0cd1-42db-bcad-066bdf7efe06","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
