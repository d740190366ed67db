KUBECONFORM_VERSION := v0.8.0
KUBECONFORM = $(TOOLS)/kubeconform-$(KUBECONFORM_VERSION)/kubeconform

.PHONY: bench bench-command bench-go
bench: bench-command bench-go ## Time every feature beside its peer or floor. It takes some 15 minutes.

bench-command: build ## Time the command alone. BENCH_FLAGS may hold -run PATTERN and -seed N.
	test -x '$(KUBECONFORM)' || GOBIN='$(dir $(KUBECONFORM))' go install github.com/yannh/kubeconform/cmd/kubeconform@$(KUBECONFORM_VERSION)
	go -C tools/controlplane mod download k8s.io/kubernetes
	go run ./hack/bench -willrun $(BIN)/willrun -kubeconform '$(KUBECONFORM)' $(BENCH_FLAGS) \
		-openapi "$$(go -C tools/controlplane list -m -f '{{.Dir}}' k8s.io/kubernetes)/api/openapi-spec/swagger.json"

bench-go: control-plane ## Run the Go benchmarks: the Go API, placement, --live, snapshot, the webhook and the Kueue check.
	go test -tags integration -p 1 -run '^$$' -bench . -timeout 60m ./...

.PHONY: pgo
pgo: ## Renew the profile by which the compiler optimises the command.
	mkdir -p bin
	CGO_ENABLED=0 GOGC=300 go test -trimpath ./internal/cli -run '^$$' -bench TypicalWork -benchtime 10x -o bin/cli.test -cpuprofile bin/cli.prof
	go tool pprof -proto -output cmd/willrun/default.pgo bin/cli.test bin/cli.prof
