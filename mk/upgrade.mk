# The guards of what was released: its stored objects, and its names.
RELEASES := $(notdir $(wildcard e2e/upgrade/releases/*))
UPGRADE_SOURCES := $(filter-out %/capture.c,$(call sources,e2e/upgrade e2e/harness e2e/proxy pkg/testing)) \
	e2e/scenarios/fleet.c e2e/scenarios/operations.c e2e/kubelet/steering.c

$(SAN)/upgrade-tests: $(SAN)/e2e/upgrade/upgrade_test.o
$(SAN)/upgrade-capture: $(SAN)/e2e/upgrade/capture.o
$(SAN)/upgrade-tests $(SAN)/upgrade-capture: $(patsubst %.c,$(SAN)/%.o,$(UPGRADE_SOURCES)) $(SAN)/libgss.a
	$(CC) $(SANITIZE) -o $@ $(filter %.o,$^) $(SAN)/libgss.a -lcriterion $(LIBS)

CI_TESTS += test-upgrade test-surface
CI_PACKAGES += jq
test-programs: $(SAN)/upgrade-tests $(SAN)/upgrade-capture

UPGRADES := $(addprefix test-upgrade-,$(RELEASES))

.PHONY: test-upgrade $(UPGRADES)
test-upgrade: $(UPGRADES) ## Take over what each release stored (FILTER='upgrade/merge_*' picks some)

# The volume binder often misses a claim that is loaded with its volume, until its next sync.
$(UPGRADES): export CONTROLLER_MANAGER_FLAGS := --pvclaimbinder-sync-period=1s
# A cluster for each release, since their fixtures have the same namespaces and nodes.
$(UPGRADES): test-upgrade-%: $(SAN)/upgrade-tests $(SAN)/gss-operator $(BUILD)/sim-kubelet
	$(ON_OWN_CLUSTER) GSS_RELEASE=e2e/upgrade/releases/$* $< --jobs $(E2E_JOBS) \
		$(if $(FILTER),--filter '$(FILTER)')

.PHONY: test-surface capture
test-surface: $(SAN)/gss-operator $(SAN)/kubectl-gss $(BUILD)/sim-kubelet ## Check that no released field, flag, command, label, metric or JSON key is gone
	$(ON_OWN_CLUSTER) e2e/upgrade/surface_test.sh '$(abspath $(SAN))'

capture: $(SAN)/upgrade-capture $(BUILD)/sim-kubelet ## Capture a release for those tests (RELEASE=name TREE=its built source)
	SIM_KUBELET=$(BUILD)/sim-kubelet e2e/upgrade/capture.sh '$(RELEASE)' '$(TREE)' $<
