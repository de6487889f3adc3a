/* Which images a server may not go back to, since a oneWay Job has begun on its data. */
#pragma once

#include "controller/core/model/observe.h"

/* The image of a container of `to`, once the server has that revision: its hotfix, unless that
 * lapses on the way. */
const char *image_after(const struct server *server, const struct template *to,
                        const struct container *container);

/* WAIT_ONE_WAY if the image is barred; likewise for any that a pod from `to`, which may be NULL,
 * would have. */
struct wait image_wait(const struct context *cx, const struct realms *realms, int32_t id,
                       const char *image);
struct wait images_wait(const struct context *cx, const struct realms *realms,
                        const struct server *server, const struct template *to);

/* Notes what the servers run, if the spec has a oneWay Job. */
void images_note(const struct observed *observed, struct realms *realms);

/* Bars all that the server has run, but for what a pod from `to` has. */
void images_bar(const struct observed *observed, struct realms *realms, const struct server *server,
                const struct template *to);

/* Lifts the bar on what a pod from `to` has. */
void images_allow(const struct context *cx, struct realms *realms, const struct server *server,
                  const struct template *to);

/* The command that restores a server's data for a revision; NULL if no Job is for running by hand.
 */
const char *restore_command(const struct context *cx, int32_t id, const char *revision);
