/* Files that are part of the program. */
#pragma once

/* Defines `name`, the NUL-terminated contents of a file whose path is from the project's root. The
 * compiler does not report that dependency, so a makefile must. */
#define EMBED(name, path) \
    __asm__(".pushsection .rodata\n" #name ":\n" \
            ".incbin \"" path "\"\n" \
            ".byte 0\n" \
            ".popsection"); \
    extern const char(name)[] __attribute__((visibility("hidden")))
