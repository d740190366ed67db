# Each *.mk file holds the targets of one job.
.DEFAULT_GOAL := build
BIN := $(CURDIR)/bin

# Tools and other projects' programs are built once, and kept here.
TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/willrun

# $(call cached,NAME,MODULE[,FILES]) is the folder for what a module builds. It changes with go.mod, go.sum and FILES.
cached = $(TOOLS)/$(1)-$(firstword $(shell cat $(2)/go.mod $(2)/go.sum $(3) | cksum))

# A recipe fills $$work between these two, so that an interrupted build is not taken for a finished one.
BEGIN_FOLDER = set -e; mkdir -p "$(@D)"; work=$$(mktemp -d "$@.XXXXXX"); trap 'rm -rf "$$work"' EXIT
END_FOLDER = test -d "$@" || mv "$$work" "$@"

.PHONY: build
build: ## Build the programs into bin/.
	CGO_ENABLED=0 go build -o $(BIN)/ ./cmd/willrun ./cmd/willrun-manager

include $(wildcard make/*.mk)

.PHONY: help
help: ## List the targets.
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 16
