#include "cli/cmd/commands.h"

#define COMMANDS(X) \
    X(status_command) \
    X(map_command) \
    X(plan_command) \
    X(servers_command) \
    X(downtime_command) \
    X(ui_command) \
    X(rebalance_command) \
    X(maintenance_open_command) \
    X(maintenance_close_command) \
    X(open_command) \
    X(merge_command) \
    X(cleanup_command) \
    X(stop_command) \
    X(start_command) \
    X(confirm_command) \
    X(run_command) \
    X(retry_command) \
    X(skip_command) \
    X(reopen_command) \
    X(rollout_status_command) \
    X(rollout_pause_command) \
    X(rollout_resume_command) \
    X(rollout_history_command) \
    X(rollout_undo_command) \
    X(rollout_restart_command) \
    X(convert_command)

#define DECLARE(name) extern const struct command name;
#define ADDRESS(name) &(name),

COMMANDS(DECLARE)

const struct command *const commands[] = {COMMANDS(ADDRESS) NULL};
