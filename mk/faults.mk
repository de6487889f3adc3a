# The long runs with faults. `make test-e2e` has a sample of the crashes.
CHURN_MINUTES ?= 20
CHURN_SOURCES := $(call sources,e2e/harness e2e/proxy e2e/faults pkg/testing) e2e/faults/churn_test.c \
	e2e/scenarios/serving.c e2e/kubelet/steering.c

$(SAN)/churn: $(patsubst %.c,$(SAN)/%.o,$(CHURN_SOURCES)) $(SAN)/libgss.a
	$(CC) $(SANITIZE) -o $@ $^ -lcriterion $(LIBS)

test-programs: $(SAN)/churn

.PHONY: test-crashes churn
test-crashes: ## Kill the operator after every write of a scale, a rebalance, an update, a merge and a night
	EVERY_CRASH=1 $(MAKE) test-e2e FILTER='$(or $(FILTER),crashes/*)'

churn: $(SAN)/churn $(BUILD)/sim-kubelet $(BUILD)/gss-operator ## Check that memory and descriptors stay flat for CHURN_MINUTES
	$(ON_CLUSTER) CHURN_MINUTES='$(CHURN_MINUTES)' GSS_OPERATOR='$(abspath $(BUILD)/gss-operator)' $<
