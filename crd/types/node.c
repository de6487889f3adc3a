#include "crd/types/node.h"

static bool keeps_pods_off(const struct taint *taint)
{
    return taint->effect != EFFECT_PREFER_NO_SCHEDULE;
}

bool node_admits(const struct node *node, const struct template *template,
                 const struct tolerations *more)
{
    if ((template->node_name && !text_equal(template->node_name, node->meta.name)) ||
        !selector_matches(&template->node_selector, &node->labels) ||
        !terms_match(&template->affinity, node->meta.name, &node->labels))
        return false;
    EACH (taint, node->taints)
        if (keeps_pods_off(taint) && !taint_is_passing(taint) &&
            !tolerations_cover(&template->tolerations, taint) &&
            !(more && tolerations_cover(more, taint)))
            return false;
    return true;
}

const char *node_bad_state(const struct node *node)
{
    if (node->meta.deleted_ms)
        return "being deleted";
    if (node->ready != TRUTH_TRUE)
        return node->ready == TRUTH_UNKNOWN ? "unreachable" : "not Ready";
    return node->cordoned ? "cordoned" : NULL;
}

const char *node_trouble(const struct node *node, const struct template *template)
{
    const char *state = node_bad_state(node);

    if (state)
        return state;
    /* A template may ask to start under pressure, but never on a node that is being drained. */
    EACH (taint, node->taints)
        if (keeps_pods_off(taint) && taint_is_passing(taint) &&
            !(text_ends(taint->key, "-pressure") &&
              tolerations_cover(&template->tolerations, taint)))
            return taint->key;
    return NULL;
}
