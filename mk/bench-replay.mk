# The operator on 150,000 pods that a replay server makes up. e2e/bench/replay.sh has the settings.
$(eval $(call program,replay-server,$(wildcard e2e/bench/replay/*.c)))

.PHONY: bench-replay
bench-replay: setup ## Measure the operator's memory and pauses on 150,000 replayed pods
	@e2e/setup/packages.sh jq
	$(MAKE) $(addprefix $(BUILD)/,gss-operator sim-kubelet bench-tool replay-server)
	BUILD='$(BUILD)' e2e/bench/replay.sh $(CASES)
