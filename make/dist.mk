VERSION ?= $(or $(shell git describe --tags --match 'v*' 2>/dev/null),v0.0.0)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DIST ?= dist

.PHONY: dist
dist: ## Build the command's archives, their checksums and a krew manifest into dist/.
	go run ./hack/dist -version '$(VERSION)' -out '$(DIST)' $(PLATFORMS)
