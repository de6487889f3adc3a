# From manifests, objects and outputs to the lines of the surface.

def path_text: map(if type == "number" then "[]" else ".\(.)" end) | join("");

def key_paths: paths | path_text;

# A key counts with its type, and also as null where it is given so.
def typed_key_paths: paths as $path | "\($path | path_text) \(getpath($path) | type)";

# {path, schema} for a schema and for all that it nests.
def schema_nodes($root; $path):
  (if ."$ref" then . as $node | $root | getpath($node."$ref" | split("/")[1:]) else . end)
  | {$path, schema: .},
    (.properties // {} | to_entries[] | .key as $key | .value | schema_nodes($root; "\($path).\($key)")),
    (.items | objects | schema_nodes($root; "\($path)[]")),
    (.additionalProperties | objects | schema_nodes($root; "\($path).*"));

# A required field that has a default is filled in, and so breaks no manifest.
def schema_items($subject):
  schema_nodes(.; "") | "\($subject) \(if .path == "" then "." else .path end)" as $field | .schema
  | $field,
    (if ."x-kubernetes-int-or-string" then "integer", "string"
     elif ."x-kubernetes-preserve-unknown-fields" and .type == null then "integer", "number", "string"
     else .type // empty end
     | "\($field) type \(.)"),
    (select(."x-kubernetes-preserve-unknown-fields") | "\($field) keeps-unknown-fields"),
    (.enum[]? | "\($field) enum \(.)"),
    (select(has("default")) | "\($field) default \(.default | tojson)"),
    (.required[]? as $name | select(.properties[$name].default == null)
     | "\($field) requires \($name)");

def crd_items:
  .spec | .names.kind as $kind | "\(.group)/\(.versions[] | select(.served).name)" as $version
  | (.versions[] | select(.name == ($version | split("/")[1]))) as $served
  | "crd \($kind) \($version)" as $crd
  | "\($crd) scope \(.scope)",
    (.names | to_entries[] | "\($crd) \(.key) \(.value | (arrays[], strings))"),
    ($served.subresources // {} | to_entries[]
     | "\($crd) subresource \(.key)",
       "\($crd) subresource \(.key) \(.value | to_entries[] | "\(.key) \(.value)")"),
    ($served.additionalPrinterColumns[]?
     | "\($crd) column \(.name) \(.jsonPath)\(if .priority then " wide" else "" end)"),
    ($served.schema.openAPIV3Schema | schema_items("field \($kind) \($served.name)"));

# What Kubernetes's own controllers put on objects.
def is_foreign:
  test("^((pv|batch|volume|volume.beta)\\.kubernetes\\.io/|kubernetes.io/pvc-|controller-uid$|job-name$)");

def object_items:
  (if .metadata.ownerReferences[0].kind == "Job" then "JobPod" else .kind end) as $kind
  | ({label: (.metadata.labels // {} | keys[])},
     {annotation: (.metadata.annotations // {} | keys[])},
     {finalizer: .metadata.finalizers[]?},
     (select(.kind == "Service") | {selector: (.spec.selector // {} | keys[])}),
     (select(.kind == "Pod") | {variable: .spec.containers[].env[]?.name},
                               {"readiness-gate": .spec.readinessGates[]?.conditionType}),
     (select(.apiVersion | startswith("gss.dev/")) | {condition: .status.conditions[]?.type}))
  | to_entries[] | select(.value | is_foreign | not) | "\(.key) \($kind) \(.value)";

# What a set or its server shows just now, as in staged.txt.
def showing:
  (.metadata.name | sub("-[0-9]+$"; "")) as $set | .status // {}
  | ("server-state \(.currentState // empty)",
     "wait-reason \(.waiting.reason // empty)",
     "access \(.access // empty)",
     "operation-step \(.operation.step // empty)",
     "merge-phase \(.merges[]?.phase)",
     "rebalance-phase \(.rebalance.phase // empty)",
     (select(.rebalance.trigger) | "reads-annotation gss.dev/rebalance"),
     (select($set == "confirmed" and .readyReplicas == 3) | "reads-annotation gss.dev/confirm"),
     (.conditions[]? | select(.reason) | "condition-reason \(.type) \(.reason)"),
     (to_entries[] | select(.key | IN("address", "overrides", "target", "tiedBy"))
      | "server-status \(.key)"))
  | "\($set) \(.)";

# From the JSON Patch that the webhook answers review.json with.
def webhook_items:
  (.[] | select(.path | startswith("/metadata/labels"))
   | if .value | type == "object" then .value
     else {(.path | split("/")[3] | gsub("~1"; "/")): .value} end) as $labels
  | "label webhook \($labels | keys[])",
    (select($labels."gss.dev/slot" == "1")
     | "reads-label gss.dev/spread", "reads-annotation gss.dev/modulus");

# An edit prints the whole set, whose fields the CRD's lines cover. This keeps what the plugin itself
# may have written outside them, with the names of variables as keys.
def edited_set:
  .spec.gameServerTemplate as $template
  | {apiVersion, kind, metadata: (.metadata | {name, namespace}), spec: (.spec | {replicas})}
  + ({annotations: (.metadata.annotations | with_entries(select(.key | test("closed|confirm|request")))),
      podAnnotations: $template.metadata.annotations,
      podVariables: ($template.spec.containers[0].env // [] | map({(.name): .value}) | add)}
     | with_entries(select(.value | length > 0)));
