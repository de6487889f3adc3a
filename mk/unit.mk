# Unit tests: `x_test.c` beside `x.c`, under ASan and UBSan.

# Criterion exits 0 after a leak unless the sanitizer aborts.
SANITIZER_ENV := ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=print_stacktrace=1

tests_in = $(patsubst %.c,$(SAN)/%.o,$(call files,$1,*_test.c))
TEST_SUPPORT := $(patsubst %.c,$(SAN)/%.o,$(call sources,pkg/testing))
WORLD := $(SAN)/libworld.a
$(WORLD): $(patsubst %.c,$(SAN)/%.o,$(call sources,controller/sim))

# Linked without libuv, libcurl, cJSON and libwebsockets, which keeps the core pure.
$(SAN)/core-tests: $(call tests_in,controller/core controller/sim crd/types pkg/base) $(WORLD) $(SAN)/libcore.a
	$(CC) $(SANITIZE) -o $@ $^ -lcriterion -lm

$(SAN)/edge-tests: $(call tests_in,controller/shell controller/informer crd/codec pkg/json pkg/net pkg/kube) \
		$(TEST_SUPPORT) $(SAN)/libgss.a
	$(CC) $(SANITIZE) -o $@ $^ -lcriterion $(LIBS)

.PHONY: test-unit test-core test-edge
test-unit: test-core test-edge ## Run the unit tests (FILTER='suite/*' picks some)

test-core test-edge: test-%: $(SAN)/%-tests
	$(SANITIZER_ENV) $< $(if $(FILTER),--filter '$(FILTER)')
