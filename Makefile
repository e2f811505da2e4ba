# The short ways in. CMake does the work; see the README.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

.PHONY: play build test lint bench portability clean

play:
	@scripts/packages.sh play
	@cmake -S . -B build --log-level=WARNING
	@cmake --build build -j $(JOBS) --target toybox
	build/bin/toybox $(ARGS)

build:
	@scripts/packages.sh play
	@cmake -S . -B build --log-level=WARNING
	@cmake --build build -j $(JOBS)

test:
	@scripts/packages.sh play test
	@cmake -S . -B build/test --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug -DWINDUP_TESTS=ON -DWINDUP_WERROR=ON \
		-DWINDUP_SANITIZE=address,undefined
	@cmake --build build/test -j $(JOBS)
	ctest --test-dir build/test --output-on-failure $(ARGS)

lint:
	@scripts/packages.sh play test peers lint
	@scripts/lint.sh

bench:
	@scripts/packages.sh play peers
	@cmake -S . -B build --log-level=WARNING
	@cmake --build build -j $(JOBS) --target windup-bench toybox
	build/bin/windup-bench $(ARGS)

portability:
	@scripts/packages.sh portability
	@scripts/portability.sh

clean:
	rm -rf build
