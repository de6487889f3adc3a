/* What it takes to change a live pod without replacing it: an update in place, or a hotfix. */
#pragma once

#include "controller/core/rollout/verdict.h"

struct pod_change {
    struct pairs images;       /* by container */
    struct pairs hotfixes;     /* what ANNOTATION_HOTFIXES is to say */
    struct containers resizes; /* that the pod does not have yet */
    bool resizes_restart;      /* one of those restarts its container */
    bool restarts;             /* the update as a whole restarts a container */
    bool grows;                /* it asks for more CPU or memory */
    bool impossible;
};

/* From the draft's template, which exists, to the current one. */
struct pod_change in_place_change(const struct view *view, const struct draft *draft);

/* How a live pod of an old revision can be updated. */
enum update_method in_place_method(const struct view *view, const struct draft *draft);

bool in_place_grows(const struct view *view, const struct draft *draft);

/* Whether the update would restart no container but those that were last replaced in place. */
bool in_place_redoes_last(const struct view *view, const struct draft *draft);

/* What brings the pod's images in line with its GameServer's overrides; NULL if they are. */
const struct pod_change *in_place_hotfix(const struct view *view, const struct draft *draft);
