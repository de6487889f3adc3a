# Other tenants' objects, which a real API server completes and cluster.jq multiplies. 77001 stands
# for an object's number, 77003 for its workload's, and 77004 for its tenant's.
apiVersion: v1
kind: Pod
metadata:
  name: web-77003-7c9d8f6b54-77001
  generateName: web-77003-7c9d8f6b54-
  labels: {app.kubernetes.io/name: web, app.kubernetes.io/instance: web-77003,
    app.kubernetes.io/version: 2.14.1, pod-template-hash: 7c9d8f6b54, team: team-77004}
  annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web-77003-7c9d8f6b54, controller: true,
      uid: 5d1c7a52-9e0b-4c37-8a41-6f2b3c9d0e11}
spec:
  nodeName: n1
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway,
      labelSelector: {matchLabels: {app.kubernetes.io/instance: web-77003}}}
  containers:
    - name: web
      image: registry.example.com/team-77004/web:2.14.1
      ports: [{name: http, containerPort: 8080}]
      env: [{name: LOG_LEVEL, value: info}, {name: DATABASE, value: db-77003}]
      readinessProbe: {httpGet: {path: /ready, port: http}}
      resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 1Gi}}
    - name: proxy
      image: registry.example.com/mesh/proxy:1.24.2
      args: [proxy, sidecar, --log-level=warning]
      resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: "2", memory: 1Gi}}
---
apiVersion: v1
kind: Service
metadata: {name: web-77001}
spec:
  selector: {app.kubernetes.io/instance: web-77001}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: v1
kind: Pod
metadata:
  name: db-77003-77001
  labels: {app.kubernetes.io/name: postgresql, app.kubernetes.io/instance: db-77003,
    app.kubernetes.io/component: primary, app.kubernetes.io/version: 17.2.0,
    app.kubernetes.io/managed-by: Helm, helm.sh/chart: postgresql-16.4.1,
    controller-revision-hash: db-77003-6d5f7c9b8d, apps.kubernetes.io/pod-index: "77001",
    statefulset.kubernetes.io/pod-name: db-77003-77001}
  ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: db-77003, controller: true,
      uid: 5d1c7a52-9e0b-4c37-8a41-6f2b3c9d0e12}
spec:
  nodeName: n1
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: kubernetes.io/hostname,
          labelSelector: {matchLabels: {app.kubernetes.io/instance: db-77003}}}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data-db-77003-77001}}]
  containers:
    - name: db
      image: registry.example.com/library/postgresql:17.2.0
      volumeMounts: [{name: data, mountPath: /data}]
      resources: {requests: {cpu: "1", memory: 4Gi}, limits: {cpu: "2", memory: 4Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-db-77003-77001, labels: {app.kubernetes.io/instance: db-77003}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: disk
  volumeName: disk-77001
  resources: {requests: {storage: 100Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-77001}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: disk
  capacity: {storage: 100Gi}
  claimRef: {namespace: tenant-77004, name: data-db-77003-77001}
  csi: {driver: disk.example.com, volumeHandle: vol-0a1b2c3d4e5f-77001}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]
---
apiVersion: v1
kind: Pod
metadata:
  name: agent-77003-77001
  labels: {app: agent-77003, controller-revision-hash: 58b7f9c6d4, pod-template-generation: "3"}
  ownerReferences:
    - {apiVersion: apps/v1, kind: DaemonSet, name: agent-77003, controller: true,
      uid: 5d1c7a52-9e0b-4c37-8a41-6f2b3c9d0e13}
spec:
  nodeName: n1
  tolerations: [{operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]
  volumes: [{name: logs, hostPath: {path: /var/log}}]
  containers:
    - name: agent
      image: registry.example.com/platform/agent:3.2.4
      volumeMounts: [{name: logs, mountPath: /var/log}]
      resources: {requests: {cpu: 50m, memory: 64Mi}}
---
apiVersion: v1
kind: Pod
metadata:
  name: job-77003-77001
  labels: {batch.kubernetes.io/job-name: job-77003, job-name: job-77003,
    batch.kubernetes.io/controller-uid: 5d1c7a52-9e0b-4c37-8a41-77003,
    controller-uid: 5d1c7a52-9e0b-4c37-8a41-77003}
  annotations: {sim.gss.dev/steer: hold-job}
  finalizers: [batch.kubernetes.io/job-tracking]
  ownerReferences:
    - {apiVersion: batch/v1, kind: Job, name: job-77003, controller: true,
      uid: 5d1c7a52-9e0b-4c37-8a41-6f2b3c9d0e14}
spec:
  nodeName: n1
  restartPolicy: Never
  containers:
    - name: work
      image: registry.example.com/team-77004/report:0.9.3
      resources: {requests: {cpu: 500m, memory: 1Gi}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: n1}
spec:
  drivers: [{name: disk.example.com, nodeID: n1, allocatable: {count: 25}}]
