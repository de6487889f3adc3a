# The benchmarks on a real control plane. e2e/bench/run.sh lists the parts and their settings.
$(eval $(call program,bench-tool,$(wildcard e2e/bench/*.c)))

.PHONY: bench
bench: setup ## Measure us beside the StatefulSet controller (PARTS='cost placement' picks some)
	@e2e/setup/packages.sh jq
	$(MAKE) all $(BUILD)/sim-kubelet $(BUILD)/bench-tool
	BUILD='$(BUILD)' e2e/bench/run.sh $(PARTS)
	$(if $(PARTS),,$(MAKE) -j1 bench-downtime bench-replay bench-plan)
