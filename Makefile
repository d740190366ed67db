# Each *.mk file holds the targets of one job.
.DEFAULT_GOAL := build
BIN := $(CURDIR)/bin

.PHONY: build
build: ## Build the programs into bin/.
	CGO_ENABLED=0 go build -o $(BIN)/ ./cmd/willrun

include $(wildcard make/*.mk)
