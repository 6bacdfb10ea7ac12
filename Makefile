# `make help` lists the targets. build, demo, test and install need only Go and make.

# plugin.yaml holds the version, because Helm reads it there.
VERSION   ?= $(shell sed -n 's/^version: //p' plugin.yaml)
PREFIX    ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
BUNDLE    := bundle
CHARTS    ?= testdata/charts/node-monitor
TOOLS     := .tools/bin

.PHONY: build demo test lint lint-go lint-rego e2e bench bench-admission bundle docs entry tables install dist tools clean help

build: ## Build bin/scopecheck
	go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/scopecheck ./cmd/scopecheck

demo: build ## Check a chart with a scope bug, then its fixed twin
	bin/scopecheck check testdata/charts/node-monitor; test $$? -eq 1
	bin/scopecheck check testdata/charts/node-monitor-fixed

test: ## Run the Go tests, the Rego tests and the command-line scenarios
	go test ./...

lint: lint-go lint-rego ## Run golangci-lint, Regal and OPA's strict type check

lint-go:
	@scripts/tools golangci-lint
	$(TOOLS)/golangci-lint run

lint-rego:
	@scripts/tools opa regal
	$(TOOLS)/opa check --strict --capabilities bundle/capabilities.json policy
	$(TOOLS)/regal lint policy

e2e: tools ## Test against a real API server, conftest, gator, Gatekeeper and Helm
	PATH="$(CURDIR)/$(TOOLS):$$PATH" go test -tags e2e -count 1 -timeout 30m $(E2E_FLAGS) ./cmd/internal/dev/e2e/...

bench: build ## Time the check of the chart folders in CHARTS beside trivy (from PATH) and a loop of helm and conftest
	@scripts/tools helm conftest
	PATH="$(CURDIR)/$(TOOLS):$$PATH" go run ./cmd/internal/dev/bench $(BENCH_FLAGS) $(CHARTS)

bench-admission: tools ## Time one Gatekeeper review against 5,000 roles and bindings
	PATH="$(CURDIR)/$(TOOLS):$$PATH" go test -tags e2e -run '^$$' -bench Admission -benchtime 200x ./cmd/internal/dev/e2e

bundle: ## Generate bundle/ from policy/
	go run ./cmd/internal/dev/generate/bundle -version $(VERSION) -out $(BUNDLE)

docs: ## Generate the references of the rules and the programs
	go run ./cmd/internal/dev/generate/docs

entry: ## Derive the catalogue's entry in the folder PROGRAM from the releases in the git checkout CHECKOUT
	go run ./cmd/internal/dev/generate/entry 'policy/lib/scopecheck/programs/$(PROGRAM)' '$(CHECKOUT)'

tables: ## Generate the tables of built-in kinds and roles from a real API server
	@scripts/tools etcd kube-apiserver
	go run ./cmd/internal/dev/generate/tables

install: build ## Install the binary in PREFIX/bin
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/scopecheck '$(DESTDIR)$(PREFIX)/bin/scopecheck'

dist: ## Write static archives and their checksums to dist/, for PLATFORMS
	scripts/dist $(VERSION) $(PLATFORMS)

tools: ## Install the pinned linters, hosts and servers in .tools/
	@scripts/tools

clean: ## Remove what was built and installed here
	rm -rf bin dist .tools

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' Makefile
