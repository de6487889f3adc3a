/* What Kubernetes accepts as names, keys and values. */
#pragma once

#include <stdbool.h>

bool syntax_is_dns_label(const char *text);

/* Checks the length and the characters of a DNS subdomain, but not where its dots and dashes are.
 */
bool syntax_may_be_node_name(const char *text);

/* The key of a label or an annotation, or a finalizer: a name after an optional domain and '/'. */
bool syntax_is_key(const char *text);
bool syntax_is_label_value(const char *text);
bool syntax_is_env_name(const char *text);
bool syntax_is_header_name(const char *text);
bool syntax_has_control(const char *text);
