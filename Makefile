# `make help` lists the targets. Everything built goes under build/.

LUA ?= lua5.4
# What LuaRocks compiles with, so that tests and benchmarks see the module that users get.
CFLAGS ?= -O2
LIBFLAG ?= -shared
BUILD ?= build

# Recipes look up Lua as they run, because `make setup test` may start without it.
LUA_CFLAGS ?= $$(LUA='$(LUA)' .ci/tools lua-cflags)
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wundef -Wvla -Wwrite-strings
C_OPTIONS := -std=c11 -pthread -Isrc $(WARNINGS)
NEED := LUA='$(LUA)' CC='$(CC)' LUA_CFLAGS_GIVEN='$(filter-out file,$(origin LUA_CFLAGS))' \
	.ci/tools need

find = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

SOURCES := $(call find,src/binding src/core,*.c)
CORE_SOURCES := $(filter src/core/%,$(SOURCES))
CHECK_SOURCES := $(wildcard spec/native/*.c)
HOST_SOURCES := $(wildcard spec/native/host/*.c)
BENCH_SOURCES := $(wildcard spec/bench/*.c)
ALL_SOURCES := $(SOURCES) $(CHECK_SOURCES) $(HOST_SOURCES) $(BENCH_SOURCES)
C_FILES := $(ALL_SOURCES) $(call find,src/binding src/core spec,*.h) src/web/engine/host.c
LUA_FILES := $(call find,lua spec .ci,*.lua) $(wildcard lua/bin/*) .busted .luacheckrc
ROCKSPECS := $(call find,rockspec,*.rockspec)

MODULE := $(BUILD)/nqueens.so
HOST := $(BUILD)/host.so
CHECKS := $(CHECK_SOURCES:spec/%.c=$(BUILD)/%)
BENCHES := $(BENCH_SOURCES:spec/%.c=$(BUILD)/%)

.DELETE_ON_ERROR:
.PHONY: all setup menu test checks host bench corpus install uninstall format clean help

all: $(MODULE) ## Build build/nqueens.so

setup: ## Install what building and testing need, if it is missing
	@LUA='$(LUA)' CC='$(CC)' .ci/tools install build test rock

menu: $(MODULE) ## Open the menu
	@$(LUA) lua/menu.lua

test: $(MODULE) $(HOST) $(CHECKS) | need-test ## Run the tests; SPEC='...' goes to busted alone
	@LUA='$(LUA)' NQUEENS_BUILD='$(BUILD)' .ci/test $(if $(SPEC),,$(CHECKS)) -- $(SPEC)

checks: $(CHECKS) ## Build the C checks

host: $(HOST) ## Build the module with the specs' fault injection

bench: $(MODULE) $(BENCHES) ## Run the benchmarks; BENCH='...' picks some
	@CORPUS='$(CORPUS)' LUA_CPATH_5_4='$(BUILD)/?.so;;' .ci/tools run $(LUA) spec/bench/run.lua $(BENCH)

corpus: $(MODULE) ## Check the published answers in CORPUS=FOLDER (blocked.tsv, puzzles.tsv)
	@CORPUS='$(CORPUS)' LUA_CPATH_5_4='$(BUILD)/?.so;;' $(LUA) spec/corpus/run.lua

install: | need-build need-rock ## Install both rocks; ROCKFLAGS=--local for this user alone
	LUA='$(LUA)' .ci/install $(ROCKFLAGS)

uninstall: | need-rock ## Remove them, given the same ROCKFLAGS
	.ci/uninstall $(ROCKFLAGS)

format: | need-format ## Format C and Lua in place; FILES='...' picks some
	$(if $(call chosen,$(C_FILES)),clang-format -i $(call chosen,$(C_FILES)))
	$(if $(call chosen,$(LUA_FILES) $(ROCKSPECS)),.ci/tools run stylua $(call chosen,$(LUA_FILES) $(ROCKSPECS)))
chosen = $(filter $(or $(FILES),%),$(1))

clean: ## Remove everything built, by LuaRocks too
	rm -rf build
	rm -f *.so *.rock $(SOURCES:.c=.o)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.* ## /\1 /p' Makefile .ci/checks.mk src/web/web.mk | \
		while read -r target text; do printf '  %-15s %s\n' "$$target" "$$text"; done

# A folder changes when a source leaves it.
$(MODULE): $(call objects,$(SOURCES)) $(sort $(dir $(SOURCES)))
	@echo '$(CC) -o $@'
	@$(CC) $(CFLAGS) $(LIBFLAG) $(LDFLAGS) -pthread -o $@ $(filter %.o,$^)

# The module's objects again, with stand-ins for some of what they call.
$(HOST): $(call objects,$(SOURCES) $(HOST_SOURCES)) $(sort $(dir $(SOURCES)))
	@echo '$(CC) -o $@'
	@$(CC) $(CFLAGS) $(LIBFLAG) $(LDFLAGS) -pthread -o $@ $(filter %.o,$^) \
		$$(sed -n 's/^WRAP(\(.*\));/-Wl,--wrap=\1/p' $(HOST_SOURCES))

$(CHECKS): $(BUILD)/%: $(BUILD)/obj/spec/%.o $(call objects,$(CORE_SOURCES))
	@mkdir -p $(@D)
	@echo '$(CC) -o $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^

$(BENCHES): $(BUILD)/%: spec/%.c $(call objects,$(CORE_SOURCES))
	@mkdir -p $(@D)
	@echo '$(CC) -o $@'
	@$(CC) $(C_OPTIONS) -O3 -march=native -o $@ $^

# Only the binding and the tests' host see Lua's headers.
includes = $(if $(filter src/binding/% $(HOST_SOURCES),$<),$(LUA_CFLAGS))

$(BUILD)/obj/%.o: %.c Makefile .ci/checks.mk | need-build
	@mkdir -p $(@D)
	@echo '$(CC) $<'
	@$(CC) $(C_OPTIONS) $(includes) $(CPPFLAGS) $(CFLAGS) -fPIC -MMD -MP -c -o $@ $<

# need-GROUP names what is missing of a group in .ci/tools. It waits for `setup`, even under -j.
need-%: $(filter setup setup-dev,$(MAKECMDGOALS))
	@$(NEED) $*

include .ci/checks.mk src/web/web.mk
-include $(patsubst %.o,%.d,$(call objects,$(ALL_SOURCES)))
