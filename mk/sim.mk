# The simulator's long run. It needs no cluster and no library but libc.
SEED ?= 1
COUNT ?= 100000
SOAK := controller/sim/main.c $(call sources,controller/sim) $(CORE_SOURCES)

$(BUILD)/soak: $(patsubst %.c,$(BUILD)/obj/%.o,$(SOAK))
	$(CC) $(CFLAGS) $(HARDEN_LINK) $(LDFLAGS) -o $@ $^ -lm

$(SAN)/soak: $(patsubst %.c,$(SAN)/%.o,$(SOAK))
	$(CC) $(SANITIZE) $(LDFLAGS) -o $@ $^ -lm

.PHONY: soak compare-plans
soak: $(BUILD)/soak ## Play COUNT simulated histories from SEED (TRACE=1 prints their timelines)
	TRACE='$(TRACE)' $< '$(SEED)' '$(COUNT)'

compare-plans: $(BUILD)/soak ## Check that the commit WITH (default HEAD) makes the same plans in those histories
	controller/sim/compare.sh $< '$(or $(WITH),HEAD)' '$(SEED)' '$(COUNT)'
