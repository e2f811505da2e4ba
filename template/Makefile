# Short ways to the targets that windup_ship adds. See the README.
MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all web windows dist

all web windows dist:
	@cmake -S . -B build --log-level=NOTICE
	@cmake --build build -j $(shell getconf _NPROCESSORS_ONLN) --target $@
