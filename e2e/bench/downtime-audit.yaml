# The operator's and the kubelet's writes to pods. A status patch's body says when a pod is Ready.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
- level: Request
  verbs: [patch]
  resources: [{resources: [pods/status]}]
- level: Metadata
  verbs: [create, delete]
  resources: [{resources: [pods, pods/eviction]}]
