# Each run takes fresh seeds, and prints the first, so that it can be repeated with SEED=...
SEED ?= $(shell date +%s)
SCENARIOS ?= 2000
MUTATIONS ?= 20000
KARPENTER_SCENARIOS ?= 500
DIFFERENTIAL = go test -tags integration -count=1 -v -timeout 0

.PHONY: differential differential-scenarios differential-mutations differential-karpenter
differential: differential-mutations differential-scenarios differential-batches differential-karpenter differential-volcano differential-kai differential-upstream ## Compare thousands of random cases with a real control plane.

# The scheduler breaks ties at random, so a few scenarios can come out either way.
differential-scenarios: control-plane
	$(DIFFERENTIAL) ./test/differential/scenario -seed $(SEED) -scenarios $(SCENARIOS) -at-once 32 -agreement 99.5 -keep $(BIN)/disagreements

# The replays wait for real deadlines, so they need an idle machine.
.PHONY: differential-batches
differential-batches: control-plane
	$(DIFFERENTIAL) ./test/differential/batch -run KueueAdmits -seed $(SEED) -scenarios 300 -at-once 16
	$(DIFFERENTIAL) ./test/differential/batch -run Bound -seed $(SEED) -scenarios 100 -at-once 20

differential-mutations: control-plane
	$(DIFFERENTIAL) ./test/differential/mutation -seed $(SEED) -mutations $(MUTATIONS)

# Karpenter is built once and kept, like the control plane. Its test skips unless WILLRUN_KARPENTER names the folder.
KARPENTER := $(call cached,karpenter,tools/karpenter)

differential-karpenter: control-plane karpenter
	WILLRUN_KARPENTER='$(KARPENTER)' $(DIFFERENTIAL) ./test/differential/karpenter \
		-seed $(SEED) -scenarios $(KARPENTER_SCENARIOS) -agreement 99 -keep $(BIN)/disagreements/karpenter

.PHONY: karpenter
karpenter: $(KARPENTER)

$(KARPENTER):
	$(BEGIN_FOLDER); cd tools/karpenter; \
	CGO_ENABLED=0 go build -ldflags "-s -w" -o "$$work/karpenter" tool; \
	source=$$(go list -m -f '{{.Dir}}' sigs.k8s.io/karpenter); \
	cp "$$source"/pkg/apis/crds/karpenter.sh_*.yaml "$$source"/kwok/apis/crds/*.yaml "$$work/"; \
	$(END_FOLDER)

# Volcano is built and kept in the same way. Its test skips unless WILLRUN_VOLCANO names the folder.
VOLCANO_SCENARIOS ?= 500
VOLCANO := $(call cached,volcano,tools/volcano)

.PHONY: differential-volcano
differential-volcano: control-plane $(VOLCANO)
	WILLRUN_VOLCANO='$(VOLCANO)' $(DIFFERENTIAL) ./test/differential/volcano \
		-seed $(SEED) -scenarios $(VOLCANO_SCENARIOS) -agreement 99 -keep $(BIN)/disagreements/volcano

$(VOLCANO):
	$(BEGIN_FOLDER); cd tools/volcano; \
	CGO_ENABLED=0 go build -ldflags "-s -w" -o "$$work/" tool; \
	cp "$$(go list -m -f '{{.Dir}}' volcano.sh/volcano)"/config/crd/volcano/bases/*.yaml "$$work/"; \
	$(END_FOLDER)

# Other projects' own validation, with their CRDs. The test skips unless WILLRUN_UPSTREAM names the folder.
UPSTREAM_MUTATIONS ?= 2000
UPSTREAM := $(abspath $(BIN))/upstream
KUBERAY := github.com/ray-project/kuberay/ray-operator

.PHONY: differential-upstream upstream
differential-upstream: control-plane upstream
	WILLRUN_UPSTREAM='$(UPSTREAM)' $(DIFFERENTIAL) ./test/differential/upstream -seed $(SEED) -mutations $(UPSTREAM_MUTATIONS)

# The package that validates Gardener's pools on AWS also imports AWS's clients, so only three of its files are built.
upstream:
	set -e; cd tools/upstream; out='$(UPSTREAM)'; \
	source() { go mod download "$$@" && go list -m -f '{{.Dir}}' "$$@"; }; \
	copy() { to=$$1; shift; mkdir -p "$$to"; install -m 644 "$$@" "$$to"; }; \
	aws=$$(source github.com/gardener/gardener-extension-provider-aws)/pkg/apis/aws/validation; \
	copy gardener/awsvalidation "$$aws/worker.go" "$$aws/shoot.go" "$$aws/filter.go"; \
	copy "$$out/kuberay.crds" "$$(source $(KUBERAY))"/config/crd/bases/*.yaml; \
	go build -ldflags "-s -w" -o "$$out/" ./kuberay ./gardener; \
	cp go.mod "$$out/oldest.mod"; cp go.sum "$$out/oldest.sum"; \
	go mod edit -replace $(KUBERAY)=$(KUBERAY)@v1.5.0 "$$out/oldest.mod"; \
	go build -mod=mod -modfile "$$out/oldest.mod" -tags oldest -ldflags "-s -w" -o "$$out/kuberay-oldest" ./kuberay; \
	copy "$$out/kuberay-oldest.crds" "$$(source -modfile "$$out/oldest.mod" $(KUBERAY))"/config/crd/bases/*.yaml; \
	cd webhooks; CGO_ENABLED=0 go build -ldflags "-s -w" -o "$$out/" .; \
	copy "$$out/webhooks.crds" "$$(source sigs.k8s.io/jobset)"/config/components/crd/bases/*.yaml \
		"$$(source sigs.k8s.io/lws)"/config/crd/bases/leader*.yaml \
		"$$(source github.com/kubeflow/trainer/v2)"/manifests/base/crds/trainer.*.yaml; \
	cd ../armada; CGO_ENABLED=0 go build -ldflags "-s -w" -o "$$out/armada" .; \
	copy "$$out/armada.settings" "$$(source github.com/armadaproject/armada)"/config/server/config.yaml

# KAI Scheduler is built once and kept too. Its test skips unless WILLRUN_KAI names the folder.
KAI_SCENARIOS ?= 500
KAI := $(call cached,kai,tools/kai,tools/kai/admission/main.go)

.PHONY: differential-kai kai
differential-kai: control-plane kai
	WILLRUN_KAI='$(KAI)' $(DIFFERENTIAL) ./test/differential/kai \
		-seed $(SEED) -scenarios $(KAI_SCENARIOS) -agreement 99 -keep $(BIN)/disagreements/kai

kai: $(KAI)

$(KAI):
	$(BEGIN_FOLDER); cd tools/kai; \
	CGO_ENABLED=0 go build -ldflags "-s -w" -o "$$work/" tool ./admission; \
	crds=$$(go list -m -f '{{.Dir}}' github.com/kai-scheduler/KAI-scheduler)/deployments/kai-scheduler/crds; \
	install -m 644 "$$crds"/scheduling.run.ai_*.yaml "$$crds"/kai.scheduler_topologies.yaml "$$work/"; \
	$(END_FOLDER)
