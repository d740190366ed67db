# Each *.mk file holds the targets of one job.
.DEFAULT_GOAL := build
BIN := $(CURDIR)/bin

.PHONY: build
build: ## Build the programs into bin/.
	CGO_ENABLED=0 go build -o $(BIN)/ ./cmd/willrun ./cmd/willrun-manager

include $(wildcard make/*.mk)

.PHONY: help
help: ## List the targets.
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 16
