#include "e2e/scenarios/operations.h"

#include <string.h>

void edit_server(int id, const char *json)
{
    wait_value(text("gs g-%d", id), "{.metadata.name}", text("g-%d", id));
    kubectl("patch gs g-%d --type merge -p '{\"spec\": %s}'", id, json);
}

void set_ops_state(int id, const char *state)
{
    edit_server(id, text("{\"opsState\": \"%s\"}", state));
}

void change_image(const char *image)
{
    patch_set("gameServerTemplate: {spec: {containers: [{name: game, image: '%s'}]}}", image);
}

void wait_server_state(int id, const char *state)
{
    wait_value(text("gs g-%d", id), "{.status.currentState}", state);
}

void wait_server_images(const char *images)
{
    wait_value(SERVER_PODS, "{.items[*].spec.containers[0].image}", images);
}

void expect_server_variables(const char *name, const char *values)
{
    expect_value(SERVER_PODS,
                 text("{.items[*].spec.containers[0].env[?(@.name==\"%s\")].value}", name), values);
}

void wait_server_ids(const char *ids)
{
    wait_condition("Ready", "True", NULL, NULL);
    wait_value("gs --sort-by '.metadata.labels.gss\\.dev/id'", "{.items[*].status.id}", ids);
}

void follow_advice(const char *message)
{
    static const char lead[] = "run: kubectl ";

    expect_contains(message, lead);
    kubectl("%s", strstr(message, lead) + strlen(lead));
}
