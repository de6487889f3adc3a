# Multiplies the objects of a tiny real cluster into $servers servers and $others other pods on
# $nodes nodes. store.h explains the result's series and their @VARIABLES@.
def tenants: 200;
def largest_set: 20000;
def digest: "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d";

# What a real kubelet reports and the simulated one does not.
def real_pod:
  .status.podIP = "@IP@" | .status.podIPs = [{ip: "@IP@"}]
  | .status.hostIPs = [{ip: .status.hostIP}]
  | .status.conditions |= . + [.[0] | .type = "PodReadyToStartContainers"]
  | .spec.containers[0].volumeMounts as $mounts
  | .status.containerStatuses[] |= . + {
      imageID: "\(.image)@sha256:\(digest)b0f00a08c3e1", containerID: "containerd://\(digest)@UID@",
      volumeMounts: $mounts, user: {linux: {uid: 0, gid: 0, supplementalGroups: [0]}}};

def real_node:
  .metadata.labels += {"beta.kubernetes.io/arch": "amd64", "beta.kubernetes.io/os": "linux",
    "node.kubernetes.io/instance-type": "m7i.16xlarge", "topology.kubernetes.io/region": "east"}
  | .status.addresses = [{type: "InternalIP", address: "@IP@"}, {type: "Hostname", address: "n1"}]
  | .status.conditions |= . + [.[0] + ({type: ("Memory", "Disk", "PID")} | .type += "Pressure")
      + {status: "False", reason: "KubeletHasNoPressure", message: "kubelet has no pressure"}]
  | .status.images = [range(50) | "registry.example.com/team-\(.)/image"
      | {names: ["\(.)@sha256:\(digest)b0f00a08c3e1", "\(.):1.2.3"], sizeBytes: 123456789}];

def series($resource; $count; $group):
  .metadata.resourceVersion = "@VERSION@"
  | if .kind == "Pod" then real_pod elif .kind == "Node" then real_node else . end
  | {$resource, $count, $group, text: tojson,
     key: "\(.metadata.namespace // "")/\(.metadata.name)"};

def replace($pattern; $by): (.key, .text) |= gsub("\\b\($pattern)\\b"; $by);
def numbered: replace("77001"; "@N@") | replace("77003"; "@GROUP@") | replace("77004"; "@TENANT@")
  | replace("n1"; "n@NODE@");

.items as $all
| def one($kind; $prefix): first($all[] | select(.kind == $kind and (.metadata.name | startswith($prefix))))
    // error("the cluster has no \($kind) \($prefix)");
  def many($kind; $prefix; $resource; $count; $group):
    one($kind; $prefix) | .metadata.uid |= .[:24] + "@UID@" | series($resource; $count; $group);

  # The sets are alike, each in a namespace of its own, so that the revision's hash holds for all.
  def set($number; $size):
    one("Pod"; "game-77001") as $pod
    | (((one("GameServerSet"; "game") | series("gameserversets"; 1; 1)),
        (one("GameServerHistory"; "game") | series("gameserverhistories"; 1; 1))
        | replace("77001[-,]77002"; "1-\($size)") | replace("77001"; "1")
        | .text |= gsub("(?<key>\\breplicas\\\\?\":)2\\b"; "\(.key)\($size)")),
       (one("ControllerRevision"; "game") | series("controllerrevisions"; 1; 1)),
       (one("Service"; "game") | series("services"; 1; 1)),
       (one("Namespace"; "games") | series("namespaces"; 1; 1)),
       (many("Pod"; "game-77001"; "pods"; $size; 1),
        many("GameServer"; "game-77001"; "gameservers"; $size; 1)
        | replace($pod.metadata.uid; $pod.metadata.uid[:24] + "@UID@")
        | replace($pod.status.podIP; "@IP@") | numbered))
    | replace("games"; "games-\($number)")
    | .text |= gsub("\\b[0-9a-f]{4}(?<rest>[0-9a-f]{4}(-[0-9a-f]{4}){3}-)"; "\(1000 + $number)\(.rest)");

  # Of every 28 pods, 18 are of Deployments, 4 of DaemonSets, 3 of StatefulSets and 3 of Jobs.
  def others:
    ($others / 28 | floor) as $share
    | many("Pod"; "web"; "pods"; $others - 10 * $share; 10),
      many("Service"; "web"; "services"; 1.8 * $share | floor; 1),
      many("Pod"; "agent"; "pods"; 4 * $share; $nodes),
      many("Pod"; "db"; "pods"; 3 * $share; 3),
      many("PersistentVolumeClaim"; "data"; "persistentvolumeclaims"; 3 * $share; 3),
      many("PersistentVolume"; "disk"; "persistentvolumes"; 3 * $share; 3),
      many("Pod"; "job"; "pods"; 3 * $share; 1),
      many("Namespace"; "tenant"; "namespaces"; tenants; 1);

  {$nodes, tenants: tenants, series: [
    (many("Node"; "n1"; "nodes"; $nodes; 1), many("CSINode"; "n1"; "csinodes"; $nodes; 1), others
     | numbered),
    (range(0; $servers; largest_set) | set(. / largest_set + 1; [$servers - ., largest_set] | min))]}
