VERSION ?= $(or $(shell git describe --tags --match 'v*' 2>/dev/null),v0.0.0)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DIST ?= dist

.PHONY: dist
dist: ## Build the command's archives, their checksums and a krew manifest into dist/.
	go run ./hack/dist -version '$(VERSION)' -out '$(DIST)' $(PLATFORMS)

# "make build" covers this machine's own platform.
CROSS_PLATFORMS = $(filter-out $(shell go env GOOS)/$(shell go env GOARCH),$(PLATFORMS))

.PHONY: cross-compile
cross-compile: ## Check that the command builds for the other PLATFORMS.
	set -e; for platform in $(CROSS_PLATFORMS); do \
		echo "$$platform"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -pgo=off -o /dev/null ./cmd/willrun; \
	done
