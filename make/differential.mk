# Each run takes fresh seeds, and prints the first, so that it can be repeated with SEED=...
SEED ?= $(shell date +%s)
SCENARIOS ?= 2000
MUTATIONS ?= 20000
DIFFERENTIAL = go test -tags integration -count=1 -v -timeout 0

.PHONY: differential differential-scenarios differential-mutations
differential: differential-mutations differential-scenarios ## Compare thousands of random cases with a real control plane.

# The scheduler breaks ties at random, so a few scenarios can come out either way.
differential-scenarios: control-plane
	$(DIFFERENTIAL) ./test/differential/scenario -seed $(SEED) -scenarios $(SCENARIOS) -at-once 32 -agreement 99.5 -keep $(BIN)/disagreements

differential-mutations: control-plane
	$(DIFFERENTIAL) ./test/differential/mutation -seed $(SEED) -mutations $(MUTATIONS)
