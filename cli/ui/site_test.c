#include "cli/ui/site.h"

#include <criterion/criterion.h>

Test(ui_site, only_its_own_page_on_this_machine_is_admitted)
{
    static const struct {
        const char *host, *origin;
        bool admitted;
    } examples[] = {
        {"127.0.0.1:8047", NULL, true},
        {"127.0.0.1:8047", "http://127.0.0.1:8047", true},
        {"LocalHost:9000", "http://localhost:9000", true},
        {"[::1]:9000", "http://[::1]:9000", true},
        {"localhost", "http://localhost", true},
        {NULL, NULL, false},
        {"", NULL, false},
        {"example.test:8047", "http://example.test:8047", false},
        {"localhost.example.test", NULL, false},
        {"localhost:80@example.test", NULL, false},
        {"127.0.0.10:8047", NULL, false},
        {"localhost:8047", "http://localhost:3000", false},
        {"localhost:8047", "http://example.test", false},
        {"localhost:8047", "null", false},
        {"localhost:8047", "", false},
    };

    for (size_t i = 0; i < COUNT_OF(examples); i++)
        cr_expect_eq(ui_site_admits(examples[i].host, examples[i].origin), examples[i].admitted,
                     "example %zu", i);
}
