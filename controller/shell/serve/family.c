#include "controller/shell/serve/family.h"

void family_describe(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void family_begin(struct family *family, const char *name, const char *help)
{
    family->name = name;
    family_describe(family->out, name, text_ends(name, "_total") ? "counter" : "gauge", help);
}

static void put_label(struct buffer *out, const char *key, const char *value)
{
    buffer_printf(out, "%s=\"", key);
    for (const char *c = value; *c; c++) {
        if (strchr("\\\"\n", *c))
            buffer_puts(out, "\\");
        buffer_add(out, *c == '\n' ? "n" : c, 1);
    }
    buffer_puts(out, "\"");
}

void family_sample(struct family *family, const char *labels, double value)
{
    struct buffer *out = family->out;

    buffer_puts(out, family->name);
    if (family->set) {
        put_label(out, "{namespace", family->set->namespace);
        put_label(out, ",set", family->set->name);
        buffer_printf(out, "%s%s}", *labels ? "," : "", labels);
    } else if (*labels) {
        buffer_printf(out, "{%s}", labels);
    }
    buffer_printf(out, " %.15g\n", value);
}

void family_sample_by(struct family *family, const char *key, const char *label, double value)
{
    CLEANUP(buffer_done) struct buffer labels = {0};

    put_label(&labels, key, label);
    family_sample(family, buffer_text(&labels), value);
}

void family_sample_by_two(struct family *family, struct pair first, struct pair second,
                          double value)
{
    CLEANUP(buffer_done) struct buffer labels = {0};

    put_label(&labels, first.key, first.value);
    buffer_puts(&labels, ",");
    put_label(&labels, second.key, second.value);
    family_sample(family, buffer_text(&labels), value);
}
