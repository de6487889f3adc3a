# Compiling and linking. Release objects go under $(BUILD)/obj, sanitized ones under $(SAN).
SAN := $(BUILD)/san
VERSION := $(shell cat VERSION 2>/dev/null || git describe --tags --always --dirty 2>/dev/null || echo unknown)

PACKAGES := libuv libcurl libcjson libwebsockets yaml-0.1 openssl
# Expanded late, so that a target may install the libraries first.
LIBS = $(shell pkg-config --libs $(PACKAGES)) -lm

CFLAGS ?= -O2 -g
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -I.
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wformat=2 -Wstrict-prototypes -Wvla
HARDEN := -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection -fPIE
HARDEN_LINK := -pie -Wl,-z,relro,-z,now,-z,noexecstack -Wl,--as-needed
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

# $(call files,DIRS,PATTERN): the files that match, in those folders and in their subfolders.
files = $(wildcard $(foreach dir,$1,$(dir)/$2 $(dir)/*/$2))
# $(call sources,DIRS): the C files of a library, without tests, benchmarks and entry points.
sources = $(filter-out %_test.c %_bench.c %_fuzz.c %/main.c,$(call files,$1,*.c))

# The core and what it stands on need no library but libc.
CORE_SOURCES := $(call sources,controller/core crd/types pkg/base)
EDGE_SOURCES := $(call sources,controller/shell controller/informer crd/codec pkg/json pkg/net pkg/kube)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(HARDEN) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(SAN)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(SANITIZE) -MMD -MP -c -o $@ $<

# Rewritten only when the version changes, so that a rebuild relinks nothing needlessly.
$(BUILD)/version.c: FORCE
	@mkdir -p $(@D)
	@echo 'const char build_version[] = "$(VERSION)";' | cmp -s - $@ || \
		echo 'const char build_version[] = "$(VERSION)";' >$@

$(BUILD)/version.o: $(BUILD)/version.c
	$(CC) $(HARDEN) -c -o $@ $<

$(BUILD)/libgss.a: $(patsubst %.c,$(BUILD)/obj/%.o,$(CORE_SOURCES) $(EDGE_SOURCES)) $(BUILD)/version.o
$(SAN)/libgss.a: $(patsubst %.c,$(SAN)/%.o,$(CORE_SOURCES) $(EDGE_SOURCES)) $(BUILD)/version.o
$(SAN)/libcore.a: $(patsubst %.c,$(SAN)/%.o,$(CORE_SOURCES))
%.a:
	@rm -f $@
	@$(AR) qcs $@ $^

# $(call program,NAME,SOURCES): rules for $(BUILD)/NAME and its sanitized twin $(SAN)/NAME.
define program
$(BUILD)/$1: $(patsubst %.c,$(BUILD)/obj/%.o,$2) $(BUILD)/libgss.a
	$$(CC) $$(CFLAGS) $$(HARDEN_LINK) $$(LDFLAGS) -o $$@ $$^ $$(LIBS)
$(SAN)/$1: $(patsubst %.c,$(SAN)/%.o,$2) $(SAN)/libgss.a
	$$(CC) $$(SANITIZE) $$(LDFLAGS) -o $$@ $$^ $$(LIBS)
endef

PROGRAMS := $(BUILD)/gss-operator
$(eval $(call program,gss-operator,controller/main.c))

.PHONY: FORCE
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
