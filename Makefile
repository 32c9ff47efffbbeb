WITH_DISPLAY := scripts/with-display
LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
FUZZ_TIME ?= 30s
LARGE ?= false

# Tests that read public sample files skip without this folder.
TENDON_CORPUS ?= $(abspath $(wildcard ../shared/corpus))
export TENDON_CORPUS

.PHONY: run test race lint cross bench fuzz

run: ## Play the arena; without a display, let it play itself and take a screenshot.
ifeq ($(shell uname)$(DISPLAY),Linux)
	@$(WITH_DISPLAY) go run ./examples/arena -autoplay -ticks 300 -screenshot build/arena.png
	@echo "The arena played itself for five seconds. Screenshot: $(CURDIR)/build/arena.png"
else
	go run ./examples/arena
endif

test: ## Run every test.
ifeq ($(shell uname),Linux)
	@command -v chromium >/dev/null || scripts/install "Chromium is being installed, to test the web build." chromium chromium chromium \
		|| echo "The test of the web build will be skipped."
endif
	@$(WITH_DISPLAY) go test ./...

race: ## Run the tests of the concurrent packages under the race detector. Needs a C compiler.
	go test -race ./resource ./resource/sound/...

lint: ## Type-check and lint all code.
	go vet ./...
	go run $(LINT) run

cross: ## Compile for the other systems.
	CGO_ENABLED=0 GOOS=windows go build ./...
	CGO_ENABLED=0 GOOS=darwin go build ./...
	GOOS=js GOARCH=wasm go build ./...

bench: ## Print the speed of each row; ONLY=pattern picks some, and LARGE=true adds the tenfold ones.
	@$(WITH_DISPLAY) go run ./internal/bench -only '$(ONLY)' -large=$(LARGE)

fuzz: ## Run every fuzz target for FUZZ_TIME.
	@grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		go test "$$(dirname "$$file")" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZ_TIME) || exit 1; \
	done
