# Formatting and static checks. Another file adds a linter with LINTERS += and LINT_PACKAGES +=.
LINTERS += lint-layers lint-format lint-shell lint-tidy
# clang-tidy reads the sanitizer's header from libclang-rt-dev.
LINT_PACKAGES += clang-format clang-tidy libclang-rt-dev shellcheck libcriterion-dev
LINT_JOBS ?= 2
# The analyzer's steps for each function. With its default of 225000, it takes ten times as long.
LINT_DEPTH ?= 10000
ANALYZER = -Xclang -analyzer-config -Xclang max-nodes=$(LINT_DEPTH)

# $(call project_files,TESTS): what `find` picks, outside what is built or fetched.
project_files = $(sort $(patsubst ./%,%,$(shell find . \( -name .git -o -name node_modules \
	-o -path './$(BUILD)' -o -path ./build \) -prune -o -type f \( $1 \) -print)))
C_FILES = $(call project_files,-name '*.[ch]')
SCRIPTS = $(call project_files,-name '*.sh' -o -path './.ci/*')

# $(call only_in,PATTERN,FOLDER,EXCLUDES): fails if any other source there has the pattern.
only_in = grep -rn $3 --exclude='*_test.c' '$1' $2; \
	[ $$? = 1 ] || { echo 'docs/architecture.md says where that may be used' >&2; false; }

.PHONY: lint lint-layers lint-format lint-shell lint-tidy format
lint: ## Check the includes and the format, and run clang-tidy and shellcheck
	@e2e/setup/packages.sh $(BUILD_PACKAGES) $(LINT_PACKAGES)
	$(MAKE) --keep-going $(LINTERS)

lint-layers:
	@mk/layers_test.sh
	@mk/layers.sh mk/layers.txt
	@$(call only_in,struct action\b,controller/core,--exclude-dir=plan --exclude-dir=cache --exclude-dir=emit)
	@$(call only_in,draft_edit,controller/core,--exclude=draft_edit.h --exclude=draft.c --exclude=pod_observe.c)

lint-format:
	@clang-format --dry-run -Werror $(C_FILES)

lint-shell:
	@shellcheck --external-sources $(SCRIPTS)

# The filter drops the count of findings that were suppressed in system headers.
lint-tidy: SHELL := bash
lint-tidy:
	@set -o pipefail; printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P $(LINT_JOBS) -I{} clang-tidy --quiet {} -- $(LANGUAGE) $(ANALYZER) 2>&1 | \
		sed '/^[0-9]* warnings\? generated\.$$/d'

format: ## Format the C files
	@clang-format -i $(C_FILES)
