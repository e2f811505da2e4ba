# The short ways in. CMake does the work; see the README.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory
export CMAKE_GENERATOR ?= Ninja
CONFIGURE = cmake -S . --log-level=NOTICE
# Each target keeps every core busy by itself, and several share a build folder.
.NOTPARALLEL:

.PHONY: play build test lint bench install deb web windows dist check-install check-shipping check-hash portability clean

play:
	@scripts/packages.sh play
	@$(CONFIGURE) -B build
	@cmake --build build -j $(JOBS) --target toybox
	build/bin/toybox $(ARGS)

build:
	@scripts/packages.sh play
	@$(CONFIGURE) -B build
	@cmake --build build -j $(JOBS)

test:
	@scripts/packages.sh play test
	@$(CONFIGURE) -B build/test -DCMAKE_BUILD_TYPE=Debug -DWINDUP_TESTS=ON -DWINDUP_WERROR=ON \
		-DWINDUP_SANITIZE=address,undefined
	@cmake --build build/test -j $(JOBS)
	ctest --test-dir build/test -j $(JOBS) --output-on-failure $(ARGS)

lint:
	@scripts/packages.sh play test peers lint
	@scripts/lint.sh

bench:
	@scripts/packages.sh play peers
	@$(CONFIGURE) -B build
	@cmake --build build -j $(JOBS) --target windup-bench toybox
	build/bin/windup-bench $(ARGS)

install: build
	cmake --install build $(if $(PREFIX),--prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))")

deb: build
	@scripts/packages.sh deb
	cd build && cpack

web windows dist:
	@scripts/packages.sh $@
	@$(CONFIGURE) -B build
	@cmake --build build -j $(JOBS) --target $(if $(GAME),$(GAME)-)$@

check-install:
	@scripts/packages.sh play deb check-install
	@tests/install/check.sh

check-shipping: web windows dist
	@scripts/packages.sh check-shipping
	@tests/shipped/check.sh $(ARGS)

check-hash:
	@scripts/packages.sh play test check-hash
	@scripts/check_hash.sh

portability:
	@scripts/packages.sh portability
	@scripts/portability.sh $(ARGS)

clean:
	rm -rf build
