/* Time zones from the IANA database. The process's TZ is neither read nor changed, since other
 * threads may be looking at the environment. */
#pragma once

#include "pkg/base/zone_span.h"

/* No offset is further from UTC than this. */
#define ZONE_OFFSET_LIMIT_MS (26 * HOUR_MS)

struct zone;

/* Finds a zone such as "Asia/Shanghai" under TZDIR, or else /usr/share/zoneinfo. Its file is read
 * once, and the zone lasts as long as the process. "UTC" needs no file. For one thread only.
 *
 * Returns -EINVAL for what cannot name a zone (NULL, "Local", a path), -ENOENT for an unknown name
 * and -EBADMSG for a file that is not a usable zone. */
int zone_load(const char *name, const struct zone **ret);

/* Seconds east of UTC at that instant. */
int zone_offset(const struct zone *zone, int64_t ms);

/* Clocks stop changing outside the years 0 to 9999. */
struct zone_span zone_span_at(const struct zone *zone, int64_t ms);
