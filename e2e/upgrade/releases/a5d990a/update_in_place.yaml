# Written by e2e/upgrade/capture.sh. Do not edit.
---
capturedAt: "2026-12-29T06:20:10Z"
work: {"g-4 restarted":1,"g-3 restarted":1,"g-1 restarted":1}
outcome:
  GameServerSet g: {"retired":"2:1","confirmation":"0","revision":"9trsvss7ct"}
  ControllerRevision g-27g574cvmf: {"number":"1"}
  ControllerRevision g-9trsvss7ct: {"number":"2"}
  Pod g-1: {"node":"n1","revision":"9trsvss7ct","images":"game:1 log:2","hotfixes":"","hostPorts":"8000","shard":"db-a db-a","mergedIds":"2 2","cpu":"","claims":""}
  Pod g-3: {"node":"n3","revision":"9trsvss7ct","images":"game:1-fix log:2","hotfixes":"game=game:1-fix","hostPorts":"8002","shard":"db-a db-a","mergedIds":"","cpu":"","claims":""}
  Pod g-4: {"node":"n4","revision":"9trsvss7ct","images":"game:1 log:2","hotfixes":"","hostPorts":"8003","shard":"db-b db-b","mergedIds":"","cpu":"","claims":""}
  Pod g-5: {"node":"n5","revision":"9trsvss7ct","images":"game:1 log:2","hotfixes":"","hostPorts":"8004","shard":"db-c db-c","mergedIds":"","cpu":"","claims":""}
  GameServer g-1: {"hotfixes":"","opsState":"None","home":"n1","revision":"9trsvss7ct","address":"127.1.0.1:8000","probes":""}
  GameServer g-3: {"hotfixes":"game:1-fix","opsState":"None","home":"n3","revision":"9trsvss7ct","address":"127.1.0.3:8002","probes":""}
  GameServer g-4: {"hotfixes":"","opsState":"None","home":"n4","revision":"9trsvss7ct","address":"127.1.0.4:8003","probes":""}
  GameServer g-5: {"hotfixes":"","opsState":"None","home":"n5","revision":"9trsvss7ct","address":"127.1.0.5:8004","probes":""}
  Service g: {"nodePorts":"","leadsTo":"","shard":""}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-in-place-n1","uid":"31e0a36b-bf55-4268-8f04-35df8d4eee8e","labels":{"e2e.gss.dev/scenario":"update-in-place","kubernetes.io/hostname":"update-in-place-n1"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:58Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.1"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-in-place-n2","uid":"ef7ac797-7302-477c-8769-e991e4847b5b","labels":{"e2e.gss.dev/scenario":"update-in-place","kubernetes.io/hostname":"update-in-place-n2"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:58Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.2"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-in-place-n3","uid":"58368ba9-cad4-42a2-8428-105dfd1fbe72","labels":{"e2e.gss.dev/scenario":"update-in-place","kubernetes.io/hostname":"update-in-place-n3"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:58Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.3"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-in-place-n4","uid":"29f01b01-b041-40e3-b55c-402254004d81","labels":{"e2e.gss.dev/scenario":"update-in-place","kubernetes.io/hostname":"update-in-place-n4"},"annotations":{"sim.gss.dev/steer":"dead"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:58Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.4"}]}
---
apiVersion: "v1"
kind: "Node"
metadata: {"name":"update-in-place-n5","uid":"985a71ca-84e6-4c70-a65f-46d6bdd2b33d","labels":{"e2e.gss.dev/scenario":"update-in-place","kubernetes.io/hostname":"update-in-place-n5"},"annotations":{"sim.gss.dev/steer":"never-ready"}}
spec: {}
status: {"capacity":{"cpu":"64","memory":"256Gi","pods":"110"},"allocatable":{"cpu":"64","memory":"256Gi","pods":"110"},"conditions":[{"type":"Ready","status":"True","lastHeartbeatTime":null,"lastTransitionTime":"2026-12-29T06:19:58Z"}],"addresses":[{"type":"InternalIP","address":"127.1.0.5"}]}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServerSet"
metadata:
  annotations:
    gss.dev/checked: "26dk27vhjc"
    gss.dev/confirm: "0"
    gss.dev/record: '{"uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","opened":"1-5","generation":4,"shards":[{"name":"db","env":"DB_HOST","fromId":1,"values":["db-a","db-b"]},{"name":"db","env":"DB_HOST","fromId":5,"values":["db-c"]}],"replicas":4,"pool":"11046cd9ba12d565","poolAt":1798525199608}'
    gss.dev/retired: "2:1"
  generation: 4
  name: "g"
  uid: "4f7b9c94-aaf6-47f3-9d38-0fd85870803d"
spec:
  gameServerTemplate: {"reclaimPolicy":"Delete","spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"},{"image":"log:2","name":"log"}],"nodeSelector":{"e2e.gss.dev/scenario":"update-in-place"},"terminationGracePeriodSeconds":3600}}
  maintenance: {"closingMarginSeconds":300,"rebalance":{"maxUnavailable":"25%","policy":"Modulo","settleSeconds":0,"strategy":"Rolling"}}
  network: {"networkConf":[{"name":"ContainerPorts","value":"game:7777/UDP"}],"networkType":"Kubernetes-HostPort"}
  ordinals: {"start":1}
  placement: {"dropFromPoolAfterSeconds":900,"hostPathIsData":true,"method":"Pin","spread":{"consecutive":2,"mode":"Preferred"},"topologyKey":"kubernetes.io/hostname","unschedulableTimeoutSeconds":30}
  replicas: 4
  revisionHistoryLimit: 10
  scaleStrategy: {"scaleDownStrategyType":"General"}
  shards: [{"env":"DB_HOST","name":"db","values":["db-a","db-b"]},{"env":"DB_HOST","fromId":5,"name":"db","values":["db-c"]}]
  updateStrategy: {"rollingUpdate":{"inPlaceUpdateStrategy":{"gracePeriodSeconds":1},"maxUnavailable":3,"minReadySeconds":0,"partition":0,"paused":false,"podUpdatePolicy":"InPlaceOnly"},"type":"RollingUpdate"}
status:
  availableReplicas: 1
  conditions:
    - {"lastTransitionTime":"2026-12-29T06:20:05Z","message":"2 servers are to be updated; 2 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":4,"reason":"Updating","status":"False","type":"Ready"}
    - {"lastTransitionTime":"2026-12-29T06:19:59Z","observedGeneration":4,"reason":"Balanced","status":"True","type":"Balanced"}
    - {"lastTransitionTime":"2026-12-29T06:20:06Z","message":"2 servers are out of date; 2 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":4,"reason":"Updating","status":"False","type":"Updated"}
    - {"lastTransitionTime":"2026-12-29T06:20:05Z","message":"2 servers are to be updated; 2 MaxUnavailable (g-1: it waits for its turn, within maxUnavailable)","observedGeneration":4,"reason":"Updating","status":"True","type":"Reconciling"}
    - {"lastTransitionTime":"2026-12-29T06:19:59Z","observedGeneration":4,"reason":"NotStalled","status":"False","type":"Stalled"}
    - {"lastTransitionTime":"2026-12-29T06:19:59Z","observedGeneration":4,"reason":"AllReachable","status":"False","type":"NodeUnreachable"}
  currentReplicas: 4
  labelSelector: "gss.dev/set=g"
  maintainingReplicas: 0
  misplacedReplicas: 0
  observedGeneration: 4
  poolSize: 5
  preDeleteReplicas: 0
  readyReplicas: 2
  rebalance: {"held":0,"moving":0,"phase":"Balanced"}
  replicas: 4
  stoppedReplicas: 0
  updateRevision: "9trsvss7ct"
  updatedReadyReplicas: 1
  updatedReplicas: 2
  waitToBeDeletedReplicas: 0
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-27g574cvmf","uid":"f984c17f-258b-40d5-8d49-06485b0ea3b3","labels":{"controller-revision-hash":"27g574cvmf","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"},{"image":"log:1","name":"log"}],"nodeSelector":{"e2e.gss.dev/scenario":"update-in-place"},"terminationGracePeriodSeconds":3600}}
revision: 1
---
apiVersion: "apps/v1"
kind: "ControllerRevision"
metadata: {"name":"g-9trsvss7ct","uid":"90f583e8-436e-46a5-937b-c1a1c5226799","labels":{"controller-revision-hash":"9trsvss7ct","gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","controller":true,"blockOwnerDeletion":true}]}
data: {"spec":{"automountServiceAccountToken":false,"containers":[{"image":"game:1","name":"game"},{"image":"log:2","name":"log"}],"nodeSelector":{"e2e.gss.dev/scenario":"update-in-place"},"terminationGracePeriodSeconds":3600}}
revision: 2
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-1"
  uid: "f18863d4-3705-4d3f-b743-3d5e40d301a1"
  generation: 1
  labels: {"apps.kubernetes.io/pod-index":"1","controller-revision-hash":"27g574cvmf","gss.dev/gs-delete-priority":"0","gss.dev/gs-opsState":"None","gss.dev/gs-state":"Ready","gss.dev/gs-update-priority":"0","gss.dev/id":"1","gss.dev/network-disabled":"false","gss.dev/set":"g","statefulset.kubernetes.io/pod-name":"g-1"}
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/record: '{"home":"update-in-place-n1","node":"update-in-place-n1","rev":"27g574cvmf","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}]}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","controller":true,"blockOwnerDeletion":true}]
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
    - {"name":"log","image":"log:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"1"},{"name":"GSS_MERGED_IDS","value":"2"},{"name":"DB_HOST","value":"db-a"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"update-in-place"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-in-place-n1"
  securityContext: {}
  hostname: "g-1"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-in-place-n1"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  readinessGates: [{"conditionType":"gss.dev/ready"}]
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"gss.dev/ready","status":"True","lastProbeTime":null,"lastTransitionTime":null}
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:03Z"}
  hostIP: "127.1.0.1"
  podIP: "127.64.0.111"
  podIPs: [{"ip":"127.64.0.111"}]
  startTime: "2026-12-29T06:20:03Z"
  containerStatuses:
    - {"name":"game","state":{"running":{"startedAt":"2026-12-29T06:20:03Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://f18863d4-3705-4d3f-b743-3d5e40d301a1-game-0","started":true}
    - {"name":"log","state":{"running":{"startedAt":"2026-12-29T06:20:03Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"log:1","imageID":"sim://log:1","containerID":"sim://f18863d4-3705-4d3f-b743-3d5e40d301a1-log-0","started":true}
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-3"
  uid: "39e9fd50-9d5a-4cff-9b0b-9c7aac3570f4"
  generation: 2
  labels:
    apps.kubernetes.io/pod-index: "3"
    controller-revision-hash: "27g574cvmf"
    gss.dev/gs-delete-priority: "0"
    gss.dev/gs-opsState: "None"
    gss.dev/gs-state: "PreUpdate"
    gss.dev/gs-update-priority: "0"
    gss.dev/id: "3"
    gss.dev/lifecycle-state: "PreparingUpdate"
    gss.dev/network-disabled: "false"
    gss.dev/set: "g"
    statefulset.kubernetes.io/pod-name: "g-3"
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/hotfixes: "game=game:1-fix"
    gss.dev/record: '{"home":"update-in-place-n3","rev":"27g574cvmf","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","controller":true,"blockOwnerDeletion":true}]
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
    - {"name":"log","image":"log:1","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"3"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-a"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"update-in-place"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-in-place-n3"
  securityContext: {}
  hostname: "g-3"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-in-place-n3"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  readinessGates: [{"conditionType":"gss.dev/ready"}]
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"gss.dev/ready","status":"False","lastProbeTime":null,"lastTransitionTime":null}
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"ContainersReady","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:05Z"}
    - {"type":"Ready","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:05Z"}
  hostIP: "127.1.0.3"
  podIP: "127.64.0.104"
  podIPs: [{"ip":"127.64.0.104"}]
  startTime: "2026-12-29T06:20:00Z"
  containerStatuses:
    - {"name":"game","state":{"running":{"startedAt":"2026-12-29T06:20:04Z"}},"lastState":{},"ready":false,"restartCount":1,"image":"game:1-fix","imageID":"sim://game:1-fix","containerID":"sim://39e9fd50-9d5a-4cff-9b0b-9c7aac3570f4-game-1","started":true}
    - {"name":"log","state":{"running":{"startedAt":"2026-12-29T06:20:00Z"}},"lastState":{},"ready":false,"restartCount":0,"image":"log:1","imageID":"sim://log:1","containerID":"sim://39e9fd50-9d5a-4cff-9b0b-9c7aac3570f4-log-0","started":true}
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-4"
  uid: "ed97a45d-2ecb-4dad-a504-b03539bfeee3"
  generation: 2
  labels:
    apps.kubernetes.io/pod-index: "4"
    controller-revision-hash: "9trsvss7ct"
    gss.dev/gs-delete-priority: "0"
    gss.dev/gs-opsState: "None"
    gss.dev/gs-state: "Updating"
    gss.dev/gs-update-priority: "0"
    gss.dev/id: "4"
    gss.dev/lifecycle-state: "Updating"
    gss.dev/network-disabled: "false"
    gss.dev/set: "g"
    statefulset.kubernetes.io/pod-name: "g-4"
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/gs-updating-containers: "log"
    gss.dev/record: '{"home":"update-in-place-n4","rev":"27g574cvmf","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"unproven":true}'
    gss.dev/replacing: "log=sim://ed97a45d-2ecb-4dad-a504-b03539bfeee3-log-0"
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","controller":true,"blockOwnerDeletion":true}]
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
    - {"name":"log","image":"log:2","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"4"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-b"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"update-in-place"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-in-place-n4"
  securityContext: {}
  hostname: "g-4"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-in-place-n4"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  readinessGates: [{"conditionType":"gss.dev/ready"}]
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"gss.dev/ready","status":"False","lastProbeTime":null,"lastTransitionTime":null}
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"ContainersReady","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Ready","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
  hostIP: "127.1.0.4"
  podIP: "127.64.0.102"
  podIPs: [{"ip":"127.64.0.102"}]
  startTime: "2026-12-29T06:20:00Z"
  containerStatuses:
    - {"name":"game","state":{"running":{"startedAt":"2026-12-29T06:20:00Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://ed97a45d-2ecb-4dad-a504-b03539bfeee3-game-0","started":true}
    - {"name":"log","state":{"running":{"startedAt":"2026-12-29T06:20:00Z"}},"lastState":{},"ready":true,"restartCount":0,"image":"log:1","imageID":"sim://log:1","containerID":"sim://ed97a45d-2ecb-4dad-a504-b03539bfeee3-log-0","started":true}
  qosClass: "BestEffort"
---
apiVersion: "v1"
kind: "Pod"
metadata:
  name: "g-5"
  uid: "e3b7069a-e376-494f-8780-94cfec941707"
  generation: 2
  labels:
    apps.kubernetes.io/pod-index: "5"
    controller-revision-hash: "9trsvss7ct"
    gss.dev/gs-delete-priority: "0"
    gss.dev/gs-opsState: "None"
    gss.dev/gs-state: "NotReady"
    gss.dev/gs-update-priority: "0"
    gss.dev/id: "5"
    gss.dev/lifecycle-state: "Normal"
    gss.dev/network-disabled: "false"
    gss.dev/set: "g"
    statefulset.kubernetes.io/pod-name: "g-5"
  annotations:
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    gss.dev/gs-updating-containers: "log"
    gss.dev/record: '{"home":"update-in-place-n5","rev":"27g574cvmf","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"unproven":true}'
    karpenter.sh/do-not-disrupt: "true"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","controller":true,"blockOwnerDeletion":true}]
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
    - {"name":"log","image":"log:2","env":[{"name":"GSS_SET","value":"g"},{"name":"GSS_SERVER_ID","value":"5"},{"name":"GSS_MERGED_IDS"},{"name":"DB_HOST","value":"db-c"}],"resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}
  restartPolicy: "Always"
  terminationGracePeriodSeconds: 3600
  dnsPolicy: "ClusterFirst"
  nodeSelector: {"e2e.gss.dev/scenario":"update-in-place"}
  serviceAccountName: "default"
  serviceAccount: "default"
  automountServiceAccountToken: false
  nodeName: "update-in-place-n5"
  securityContext: {}
  hostname: "g-5"
  subdomain: "g"
  affinity: {"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["update-in-place-n5"]}]}]}}}
  schedulerName: "default-scheduler"
  tolerations: [{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}]
  priority: 0
  readinessGates: [{"conditionType":"gss.dev/ready"}]
  enableServiceLinks: true
  preemptionPolicy: "PreemptLowerPriority"
status:
  phase: "Running"
  conditions:
    - {"type":"gss.dev/ready","status":"True","lastProbeTime":null,"lastTransitionTime":null}
    - {"type":"PodScheduled","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"Initialized","status":"True","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:00Z"}
    - {"type":"ContainersReady","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:05Z"}
    - {"type":"Ready","status":"False","lastProbeTime":null,"lastTransitionTime":"2026-12-29T06:20:05Z"}
  hostIP: "127.1.0.5"
  podIP: "127.64.0.105"
  podIPs: [{"ip":"127.64.0.105"}]
  startTime: "2026-12-29T06:20:00Z"
  containerStatuses:
    - {"name":"game","state":{"running":{"startedAt":"2026-12-29T06:20:00Z"}},"lastState":{},"ready":false,"restartCount":0,"image":"game:1","imageID":"sim://game:1","containerID":"sim://e3b7069a-e376-494f-8780-94cfec941707-game-0","started":true}
    - {"name":"log","state":{"running":{"startedAt":"2026-12-29T06:20:07Z"}},"lastState":{},"ready":false,"restartCount":1,"image":"log:2","imageID":"sim://log:2","containerID":"sim://e3b7069a-e376-494f-8780-94cfec941707-log-1","started":true}
  qosClass: "BestEffort"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-in-place-n1","node":"update-in-place-n1","pod":"f18863d4-3705-4d3f-b743-3d5e40d301a1","rev":"27g574cvmf","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8000,"protocol":"UDP"}],"meta":"27g574cvmf"}'
  generation: 1
  labels: {"gss.dev/id":"1","gss.dev/set":"g"}
  name: "g-1"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d"}]
  uid: "5acc3b63-acea-4757-ab5d-b1621043bbf2"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.1:8000"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:03Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:03Z","status":"True","type":"NodeNormal"}]
  currentState: "Ready"
  desiredState: "Ready"
  home: "update-in-place-n1"
  id: 1
  mergedIds: "2"
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.1","ports":[{"name":"game-7777","port":8000,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.111","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-in-place-n1"
  podIP: "127.64.0.111"
  revision: "27g574cvmf"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-in-place-n3","node":"update-in-place-n3","pod":"39e9fd50-9d5a-4cff-9b0b-9c7aac3570f4","rev":"27g574cvmf","env":"DB_HOST=db-a","ports":[{"container":"game","port":7777,"host":8002,"protocol":"UDP"}],"meta":"27g574cvmf","intent":{"rev":"9trsvss7ct","inPlace":true,"releasedAt":1798525206796}}'
  generation: 2
  labels: {"gss.dev/id":"3","gss.dev/set":"g"}
  name: "g-3"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d"}]
  uid: "4cfb59ab-8203-4f9f-a801-6e027a6cfecb"
spec: {"containers":[{"image":"game:1-fix","name":"game"}],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.3:8002"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:05Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:00Z","status":"True","type":"NodeNormal"}]
  currentState: "PreUpdate"
  desiredState: "Ready"
  home: "update-in-place-n3"
  id: 3
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.3","ports":[{"name":"game-7777","port":8002,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.104","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-in-place-n3"
  overrides: "game: image=game:1-fix"
  podIP: "127.64.0.104"
  revision: "27g574cvmf"
  waiting: {"message":"it waits for its turn, within maxUnavailable","reason":"MaxUnavailable"}
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-in-place-n4","node":"update-in-place-n4","pod":"ed97a45d-2ecb-4dad-a504-b03539bfeee3","rev":"9trsvss7ct","env":"DB_HOST=db-b","ports":[{"container":"game","port":7777,"host":8003,"protocol":"UDP"}],"meta":"9trsvss7ct","unproven":true}'
  generation: 1
  labels: {"gss.dev/id":"4","gss.dev/set":"g"}
  name: "g-4"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d"}]
  uid: "f26f2483-1c9e-462f-8fb2-0fd2e1d9b3f0"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.4:8003"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:00Z","status":"True","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:00Z","status":"True","type":"NodeNormal"}]
  currentState: "Updating"
  desiredState: "Ready"
  home: "update-in-place-n4"
  id: 4
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.4","ports":[{"name":"game-7777","port":8003,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.102","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-in-place-n4"
  podIP: "127.64.0.102"
  revision: "9trsvss7ct"
---
apiVersion: "gss.dev/v1alpha1"
kind: "GameServer"
metadata:
  annotations:
    gss.dev/record: '{"home":"update-in-place-n5","node":"update-in-place-n5","pod":"e3b7069a-e376-494f-8780-94cfec941707","rev":"9trsvss7ct","env":"DB_HOST=db-c","ports":[{"container":"game","port":7777,"host":8004,"protocol":"UDP"}],"meta":"9trsvss7ct","unproven":true}'
  generation: 1
  labels: {"gss.dev/id":"5","gss.dev/set":"g"}
  name: "g-5"
  ownerReferences: [{"apiVersion":"gss.dev/v1alpha1","blockOwnerDeletion":true,"controller":true,"kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d"}]
  uid: "07b04a21-5a54-4f26-b39c-efe7c3c09a23"
spec: {"containers":[],"deletionPriority":0,"networkDisabled":false,"opsState":"None","updatePriority":0}
status:
  address: "127.1.0.5:8004"
  conditions: [{"lastTransitionTime":"2026-12-29T06:20:05Z","reason":"NotReady","status":"False","type":"PodNormal"},{"lastTransitionTime":"2026-12-29T06:20:00Z","status":"True","type":"NodeNormal"}]
  currentState: "NotReady"
  desiredState: "Ready"
  home: "update-in-place-n5"
  id: 5
  networkStatus: {"currentNetworkState":"Ready","desiredNetworkState":"Ready","externalAddresses":[{"ip":"127.1.0.5","ports":[{"name":"game-7777","port":8004,"protocol":"UDP"}]}],"internalAddresses":[{"ip":"127.64.0.105","ports":[{"name":"game-7777","port":7777,"protocol":"UDP"}]}],"networkType":"Kubernetes-HostPort"}
  nodeName: "update-in-place-n5"
  podIP: "127.64.0.105"
  revision: "9trsvss7ct"
---
apiVersion: "v1"
kind: "Service"
metadata: {"name":"g","uid":"c4b56900-32d8-49c1-ad53-f2516a10a8d4","labels":{"gss.dev/set":"g"},"ownerReferences":[{"apiVersion":"gss.dev/v1alpha1","kind":"GameServerSet","name":"g","uid":"4f7b9c94-aaf6-47f3-9d38-0fd85870803d","controller":true,"blockOwnerDeletion":true}]}
spec: {"selector":{"gss.dev/set":"g"},"clusterIP":"None","clusterIPs":["None"],"type":"ClusterIP","sessionAffinity":"None","publishNotReadyAddresses":true,"ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","internalTrafficPolicy":"Cluster"}
status: {"loadBalancer":{}}
