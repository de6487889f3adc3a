# For `kubectl gss convert`.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: old}
spec:
  replicas: 2
  serviceName: old
  selector: {matchLabels: {app: old}}
  template:
    metadata: {labels: {app: old}}
    spec: {containers: [{name: game, image: "game:1"}]}
