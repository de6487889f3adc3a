# Line coverage of the core, from the tests beside it.
COVERAGE := $(BUILD)/coverage
COVERAGE_FLOOR := 95
CI_PACKAGES += gcovr
CI_TESTS += coverage

$(COVERAGE)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -O0 $(INSTRUMENT) -MMD -MP -c -o $@ $<

$(patsubst %.c,$(COVERAGE)/%.o,$(call sources,controller/core)): INSTRUMENT := --coverage

$(COVERAGE)/core-tests: $(patsubst %.c,$(COVERAGE)/%.o,$(call files,controller/core,*_test.c) \
		$(call sources,controller/sim) $(CORE_SOURCES))
	$(CC) --coverage -o $@ $^ -lcriterion -lm

.PHONY: coverage
coverage: $(COVERAGE)/core-tests ## Print the core's line coverage, and fail under 95% (needs gcovr)
	@find $(COVERAGE) -name '*.gcda' -delete
	$<
	gcovr --root . --filter controller/core/ --fail-under-line $(COVERAGE_FLOOR) $(COVERAGE)
