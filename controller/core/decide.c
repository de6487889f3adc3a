#include "controller/core/decide.h"

#include "controller/core/emit/emit.h"
#include "controller/core/operate/operate.h"
#include "controller/core/place/place.h"
#include "controller/core/rollout/rollout.h"
#include "controller/core/server/sync.h"

struct decision decide(const struct observed *observed)
{
    const struct view *view = set_admit(observed);
    struct drafts *drafts = servers_sync(view);
    const struct positions *positions = place_servers(view, drafts);

    return (struct decision){view, drafts, positions, rollout_decide(view, positions)};
}

void carry_out(struct decision decision, struct plan *plan)
{
    emit(operate(decision.view, decision.positions, decision.verdicts, decision.drafts), plan);
}
