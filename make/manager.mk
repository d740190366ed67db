CONTROLLER_GEN ?= go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0
HELM ?= go run helm.sh/helm/v4/cmd/helm@v4.2.4
# The plain manifest is the chart with its default values.
RENDER_CHART = $(HELM) template willrun charts/willrun --namespace willrun-system --kube-version 1.36.0 --include-crds --set createNamespace=true
RENDER_UNINSTALL = $(RENDER_CHART) --include-crds=false --set renderUninstallHook=true --show-only templates/uninstall.yaml
IMAGE ?= willrun:0.1.0

.PHONY: generate
generate: ## Write what follows from the Go types: deep copies, the Policy CRD, the chart's kinds and the plain manifest.
	$(CONTROLLER_GEN) object crd paths=./api/... output:crd:dir=charts/willrun/crds
	kinds=$$(go run ./hack/chartkinds) && echo "$$kinds" > charts/willrun/kinds.yaml
	manifest=$$($(RENDER_CHART)) && printf '%s\n' "$$manifest" > deploy/willrun.yaml
	manifest=$$($(RENDER_UNINSTALL)) && printf '%s\n' "$$manifest" > deploy/uninstall/job.yaml

.PHONY: generate-field-versions
generate-field-versions: ## Write the table of recent Kubernetes fields. It downloads k8s.io/api for each supported version.
	table=$$(go run ./hack/fieldversions) && printf '%s\n' "$$table" > internal/rules/kubernetes/zz_generated.fields.go

.PHONY: check-chart
check-chart: ## Lint the chart, and check that the plain manifest is current.
	$(HELM) lint --strict --kube-version 1.36.0 charts/willrun
	$(HELM) lint --strict --kube-version 1.36.0 charts/willrun \
		--set webhook.certManager=true,manager.mayTaintNodes=true,manager.prometheus=true,renderUninstallHook=true,admissionCheck=willrun,policy.gpuHealth.taint=true
	$(RENDER_CHART) --set reviews=null,webhook.declaredKinds=null > /dev/null
	manifest=$$($(RENDER_CHART)) && printf '%s\n' "$$manifest" | diff -B deploy/willrun.yaml -
	manifest=$$($(RENDER_UNINSTALL)) && printf '%s\n' "$$manifest" | diff -B deploy/uninstall/job.yaml -

.PHONY: image
image: ## Build the one image for this machine's processor, as IMAGE.
	docker build --build-arg VERSION=$(VERSION) --tag $(IMAGE) .

.PHONY: push-image
push-image: ## Build the image for amd64 and arm64, and push it as IMAGE.
	docker buildx build --push --platform linux/amd64,linux/arm64 --build-arg VERSION=$(VERSION) --tag $(IMAGE) .

.PHONY: demo demo-jobset
demo: control-plane demo-jobset ## Start a local cluster with Kueue, JobSet, GPU nodes and the manager, and print a tour.
	go build -pgo=off -o '$(BIN)/' ./cmd/willrun
	go run -pgo=off ./hack/demo -bin '$(abspath $(BIN))'

# It is the release that the control plane's Kueue depends on, so the two share nearly all compiled packages.
demo-jobset:
	set -e; cd tools/controlplane; out='$(abspath $(BIN))/jobset'; mkdir -p "$$out/manifests"; \
	CGO_ENABLED=0 go build -ldflags "-s -w" -o "$$out/" sigs.k8s.io/jobset; \
	from=$$(go list -m -f '{{.Dir}}' sigs.k8s.io/jobset)/config/components; \
	install -m 644 "$$from"/crd/bases/*.yaml "$$from/webhook/manifests.yaml" "$$out/manifests/"
