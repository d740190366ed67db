# The integration tests run the real etcd, API server, scheduler, controller
# manager and Kueue. They are built from source once, which takes some minutes,
# and kept outside the clone under a name that changes with their versions.
CONTROL_PLANE_CACHE := $(call cached,control-plane,tools/controlplane)
export WILLRUN_CONTROL_PLANE ?= $(CONTROL_PLANE_CACHE)

# Each package starts a control plane of its own, so few run at a time.
TEST_FLAGS ?= -p 2 -timeout 30m
TEST_PACKAGES ?= ./...

# Without -pgo=off, ./... would compile every dependency of the command a second time, with its profile.
.PHONY: test
test: control-plane ## Run every test, those against a real control plane too.
	go test -pgo=off -tags integration $(TEST_FLAGS) $(TEST_PACKAGES)

.PHONY: test-race
test-race: ## Run the tests that need no control plane under the race detector.
	CGO_ENABLED=1 go test -pgo=off -race $(TEST_FLAGS) $(TEST_PACKAGES)

.PHONY: control-plane
control-plane: $(WILLRUN_CONTROL_PLANE) ## Build the control plane, unless WILLRUN_CONTROL_PLANE names one.

# Kueue refuses an API server that does not know its version.
$(CONTROL_PLANE_CACHE):
	@echo "Building the control plane for the tests. This takes some minutes, once."
	$(BEGIN_FOLDER); cd tools/controlplane; \
	version=$$(go list -m -f '{{.Version}}' k8s.io/kubernetes); \
	CGO_ENABLED=0 go build -ldflags "-s -w -X k8s.io/component-base/version.gitVersion=$$version" -o "$$work/" tool; \
	kueue=$$(go list -m -f '{{.Dir}}' sigs.k8s.io/kueue)/config/components; \
	mkdir "$$work/manifests"; \
	cp "$$kueue"/crd/bases/*.yaml "$$kueue/webhook/manifests.yaml" "$$work/manifests/"; \
	$(END_FOLDER)
