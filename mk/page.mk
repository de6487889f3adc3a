# The plugin's page, which it embeds, and the page's checks. Only those checks need Node.js.
$(BUILD)/obj/cli/ui/site.o $(SAN)/cli/ui/site.o: $(wildcard cli/ui/page/*)

# Debian's npm conflicts with a Node.js from elsewhere, which brings its own.
NODE_PACKAGES := $(if $(shell command -v npm),,nodejs npm)
NODE_MODULES := e2e/page/node_modules

LINTERS += lint-page
LINT_PACKAGES += $(NODE_PACKAGES)
CI_TESTS += test-page
CI_PACKAGES += $(NODE_PACKAGES) $(if $(CHROMIUM),,chromium fonts-liberation)

$(NODE_MODULES)/.package-lock.json: e2e/page/package-lock.json
	cd e2e/page && npm ci --ignore-scripts --no-audit --no-fund

.PHONY: lint-page test-page
lint-page: $(NODE_MODULES)/.package-lock.json
	@$(NODE_MODULES)/.bin/eslint --config e2e/page/eslint.config.js cli/ui/page e2e/page
	@$(NODE_MODULES)/.bin/tsc --project e2e/page

test-page: $(NODE_MODULES)/.package-lock.json $(SAN)/kubectl-gss $(SAN)/gss-operator $(BUILD)/sim-kubelet ## Test the page in headless Chromium (CHROMIUM= names the browser)
	$(ON_OWN_CLUSTER) GSS_PLUGIN='$(abspath $(SAN)/kubectl-gss)' node e2e/page/page_test.js
