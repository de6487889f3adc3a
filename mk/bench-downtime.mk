# The benchmark on a real kubelet. e2e/bench/downtime.sh lists its settings.
.PHONY: bench-downtime
bench-downtime: $(BUILD)/gss-operator $(BUILD)/game ## Measure a realm's downtime in an update, with and without prePull (root)
	BUILD='$(BUILD)' e2e/bench/downtime.sh
