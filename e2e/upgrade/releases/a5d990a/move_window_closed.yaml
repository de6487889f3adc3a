# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:50:53Z"
work: {"g-5 created":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"nx6dfl7j2n"}
  ControllerRevision g-l9qmtpsdkl: {"number":"1"}
  ControllerRevision g-nx6dfl7j2n: {"number":"2"}
  Pod g-1: {"node":"n1","revision":"l9qmtpsdkl","images":"game:1","hotfixes":"","hostPorts":"8000","shard":"db-a","mergedIds":"2","cpu":"","claims":""}
  Pod g-3: {"node":"n1","revision":"l9qmtpsdkl","images":"game:1-fix","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n1","revision":"l9qmtpsdkl","images":"game:1","hotfixes":"","hostPorts":"8003","shard":"db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n4","revision":"nx6dfl7j2n","images":"game:1","hotfixes":"","hostPorts":"8004","shard":"db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"l9qmtpsdkl","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n1","revision":"l9qmtpsdkl","address":"127.1.0.1:8002","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n1","revision":"l9qmtpsdkl","address":"127.1.0.1:8003","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n4","revision":"nx6dfl7j2n","address":"127.1.0.4:8004","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-window-closed-n1","uid":"0cbe89cd-35bb-4a32-82cb-dd8846fbe825","labels":{"e2e.gss.dev/scenario":"move-window-closed","kubernetes.io/hostname":"move-window-closed-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:42Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-window-closed-n2","uid":"b5fb7bf6-3530-4125-968f-9329b65a1c49","labels":{"e2e.gss.dev/scenario":"move-window-closed","kubernetes.io/hostname":"move-window-closed-n2"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-window-closed-n3","uid":"afc28e54-5652-4f34-8130-9c01e2989b61","labels":{"e2e.gss.dev/scenario":"move-window-closed","kubernetes.io/hostname":"move-window-closed-n3"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"move-window-closed-n4","uid":"8b1d5080-040c-4e13-b598-a0311637e81f","labels":{"e2e.gss.dev/scenario":"move-window-closed","kubernetes.io/hostname":"move-window-closed-n4"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:50:48Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "gg59mmrcfp"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"740f7504-9d80-4a55-845f-ca6c5d22d295","opened":"1-5","generation":7,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"pool":"5abb629544c36082","poolAt":1798527048504}'
    gss.dev/retired: "2:1"
  generation: 8
  name: "g"
  uid: "740f7504-9d80-4a55-845f-ca6c5d22d295"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"args":["--season=2"],"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-window-closed"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":1,"policy":"Modulo","settleSeconds":0,"strategy":"Rolling"},"windows":[{"duration":"4h","start":"2026-12-30T06:50:52Z"}]}
  network: {"networkConf":[{"name":"ContainerPorts","value":"game:7777/UDP"}],"networkType":"Kubernetes-HostPort"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]}]
  updateStrategy: {"type":"RollingUpdate"}
status:
  availableReplicas: 3
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:50:50Z","message":"4 servers are to be updated; 4 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":7,"reason":"Updating","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:50:48Z","message":"3 servers are misplaced; 2 MaxUnavailable (g-3: it waits for its turn, within maxUnavailable)","observedGeneration":7,"reason":"Rebalancing","status":"False","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:50:50Z","message":"4 servers are out of date; 4 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":7,"reason":"Updating","status":"False","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:50:50Z","message":"4 servers are to be updated; 4 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":7,"reason":"Updating","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:50:43Z","observedGeneration":7,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:50:43Z","observedGeneration":7,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 4
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 3
  nextWindow: "2026-12-29T06:50:49Z"
  observedGeneration: 7
  poolSize: 4
  preDeleteReplicas: 0
  readyReplicas: 4
  rebalance: {"held":0,"moving":1,"phase":"Running"}
  replicas: 4
  stoppedReplicas: 0
  updateRevision: "nx6dfl7j2n"
  updatedReadyReplicas: 0
  updatedReplicas: 0
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-l9qmtpsdkl","uid":"3f58eb3b-b4a8-41fd-a5f6-d8332c6c534b","labels":{"controller-revision-hash":"l9qmtpsdkl","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-window-closed"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-nx6dfl7j2n","uid":"c8fb8c65-3059-4152-ba80-d998bb923ce2","labels":{"controller-revision-hash":"nx6dfl7j2n","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"args":["--season=2"],"image":"game:1","name":"game"}],"nodeSelector":{"e2e.gss.dev/scenario":"move-window-closed"},"terminationGracePeriodSeconds":3600}}
revision: 2
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "24cf3efe-4a57-4977-b087-2405a71bde91"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"l9qmtpsdkl","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-window-closed-n1","node":"move-window-closed-n1","rev":"l9qmtpsdkl","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-window-closed"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-window-closed-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-window-closed-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:46Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:46Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:46Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:46Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.17"
  podIPs: [{"ip":"127.64.0.17"}]
  startTime: "2026-12-29T06:50:46Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:50:46Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://24cf3efe-4a57-4977-b087-2405a71bde91-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "0055d69d-67e6-421b-a5da-7de38b99b2b7"
  generation: 2
  labels: {"apps.kubernetes.io/pod-index":"3","controller-revision-hash":"l9qmtpsdkl","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"3","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-3"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"move-window-closed-n1","rev":"l9qmtpsdkl","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-window-closed"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-window-closed-n1"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-window-closed-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:44Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:44Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:44Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:44Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.8"
  podIPs: [{"ip":"127.64.0.8"}]
  startTime: "2026-12-29T06:50:44Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:50:47Z"}},"lastState":{},"ready":true,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://0055d69d-67e6-421b-a5da-7de38b99b2b7-game-1","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "1344e9b5-0d25-4b32-afd6-5c9b7824e630"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"4","controller-revision-hash":"l9qmtpsdkl","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"4","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-4"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"move-window-closed-n1","rev":"l9qmtpsdkl","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295","controller":true,"blockOwnerDeletion":true}]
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
  nodeSelector: {"e2e.gss.dev/scenario":"move-window-closed"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "move-window-closed-n1"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["move-window-closed-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:43Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:44Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:44Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:50:44Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.5"
  podIPs: [{"ip":"127.64.0.5"}]
  startTime: "2026-12-29T06:50:44Z"
  containerStatuses: [{"name":"game","state":{"running":{"startedAt":"2026-12-29T06:50:44Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://1344e9b5-0d25-4b32-afd6-5c9b7824e630-game-0","started":true}]
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-window-closed-n1","node":"move-window-closed-n1","pod":"24cf3efe-4a57-4977-b087-2405a71bde91","rev":"l9qmtpsdkl","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"l9qmtpsdkl"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295"}]
  uid: "5dbe4bfb-2344-4ddf-b098-17a393d8ed7a"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:46Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:46Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-window-closed-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.17","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-window-closed-n1"
  podIP: "127.64.0.17"
  revision: "l9qmtpsdkl"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-window-closed-n1","node":"move-window-closed-n1","pod":"0055d69d-67e6-421b-a5da-7de38b99b2b7","rev":"l9qmtpsdkl","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"l9qmtpsdkl"}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295"}]
  uid: "63208c51-47f4-4810-82d4-97973a4d0a31"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:44Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:44Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-window-closed-n1"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.8","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-window-closed-n1"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.8"
  revision: "l9qmtpsdkl"
  target: "move-window-closed-n2"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-window-closed-n1","node":"move-window-closed-n1","pod":"1344e9b5-0d25-4b32-afd6-5c9b7824e630","rev":"l9qmtpsdkl","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"l9qmtpsdkl"}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295"}]
  uid: "cc93bdf1-1806-4cdd-876f-b53e467e9d64"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:44Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:44Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-window-closed-n1"
  id: 4
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.5","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-window-closed-n1"
  podIP: "127.64.0.5"
  revision: "l9qmtpsdkl"
  target: "move-window-closed-n3"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"move-window-closed-n1","node":"move-window-closed-n1","pod":"61dfb9f6-1182-4b61-ae00-842d76e109ad","rev":"l9qmtpsdkl","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"l9qmtpsdkl","intent":{"move":true,"to":{"home":"move-window-closed-n4"},"rev":"nx6dfl7j2n"}}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295"}]
  uid: "09f96743-6800-4682-9783-00673cda1b68"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:50:44Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:50:44Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "move-window-closed-n1"
  id: 5
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.10","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "move-window-closed-n1"
  podIP: "127.64.0.10"
  revision: "l9qmtpsdkl"
  target: "move-window-closed-n4"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"0012cc51-7a8a-4ff5-a27e-0dfadd5ba907","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"740f7504-9d80-4a55-845f-ca6c5d22d295","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
