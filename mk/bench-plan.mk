# The layout planner's benchmark. It needs no cluster and no library but libc.
PLANNER := $(filter controller/core/solver/% pkg/base/%,$(CORE_SOURCES))

$(BUILD)/bench-plan: $(patsubst %.c,$(BUILD)/obj/%.o,controller/core/solver/deal_bench.c $(PLANNER))
	$(CC) $(CFLAGS) $(HARDEN_LINK) $(LDFLAGS) -o $@ $^ -lm

.PHONY: bench-plan
bench-plan: $(BUILD)/bench-plan ## Time the layout planner and count the restarts it asks for
	$<
