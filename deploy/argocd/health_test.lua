-- lua5.1 health_test.lua health.lua
local check = assert(loadfile(arg[1]))

local function expect(health, message, status)
  setfenv(check, {ipairs = ipairs, obj = {metadata = {generation = 2}, status = status}})
  local got = check()
  assert(got.status == health, "wanted " .. health .. ", got " .. got.status)
  assert(got.message == message, "wanted '" .. message .. "', got '" .. got.message .. "'")
end

local function condition(name, status)
  return {type = name, status = status, message = name .. " is " .. status}
end

local function seen(generation, ready, reconciling, stalled)
  return {observedGeneration = generation, conditions = {
    condition("Ready", ready), condition("Balanced", "False"),
    condition("Reconciling", reconciling), condition("Stalled", stalled),
  }}
end

local unseen = "Waiting for the operator to see this generation"
expect("Progressing", unseen, nil)
expect("Progressing", unseen, seen(1, "True", "False", "False"))
expect("Progressing", unseen, seen(1, "False", "False", "True"))
expect("Progressing", "", {observedGeneration = 2})
expect("Progressing", "Ready is False", seen(2, "False", "False", "False"))
expect("Progressing", "Reconciling is True", seen(2, "True", "True", "False"))
expect("Degraded", "Stalled is True", seen(2, "True", "True", "True"))
expect("Healthy", "Ready is True", seen(2, "True", "False", "False"))
expect("Healthy", "Ready is True", {observedGeneration = 2, conditions = {condition("Ready", "True")}})

-- A Job that fails in the middle of an update ends the sync, though the other servers go on.
for _, reason in ipairs({"JobFailed", "JobUnknown", "OneWay", "NewOrRestored"}) do
  expect("Degraded", reason, {observedGeneration = 2, conditions = {
    {type = "Reconciling", status = "False", reason = "Idle"},
    {type = "Ready", status = "False", reason = reason},
    {type = "Stalled", status = "True", reason = reason},
  }})
end
print("ok: Argo CD health check")
