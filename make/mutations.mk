MUTATIONS ?= 20000
MUTATION_SEED ?= $(shell date +%s)

.PHONY: mutations
mutations: control-plane ## Compare with the API server on MUTATIONS changed manifests, from a new MUTATION_SEED.
	go test -tags integration -timeout 60m ./test/differential/mutation -v -mutations $(MUTATIONS) -seed $(MUTATION_SEED)
