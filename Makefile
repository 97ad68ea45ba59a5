# `make help` lists the targets. Everything is built in out/.

CFLAGS   ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion
CPPFLAGS += -Igen -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE
LDLIBS   += -ljansson -lmicrohttpd -lm -pthread
SANITIZE := -O1 -g1 -Werror -DDEBUG_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all

# Every file under the folders $(1) whose name matches $(2).
find = $(sort $(shell find $(1) -type f -name '$(2)'))

SOURCES  := $(filter-out gen/cluster/mpi/%,$(call find,gen,*.c))
OBJECTS  := $(SOURCES:%.c=out/obj/%.o)
EMBEDDED := $(filter-out %.games,$(call find,boards templates sim,[!.]*[!~]))
CELLMATE := out/bin/cellmate

# Unit tests link everything but the command line, built a second time with the sanitizers.
UNIT_SOURCES := $(wildcard tests/unit/*.c)
UNIT_MAINS   := $(filter tests/unit/test_%,$(UNIT_SOURCES))
UNIT_SHARED  := $(patsubst %.c,out/sanitized/%.o,$(filter-out gen/cli/% $(UNIT_MAINS),$(SOURCES) $(UNIT_SOURCES)))
UNIT_TESTS   := $(UNIT_MAINS:%.c=out/sanitized/%)

# What `make setup` takes from PyPI. Tools that are on PATH already come first.
VENV := out/venv
export PATH := $(PATH):$(CURDIR)/$(VENV)/bin

.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-print-directory

.PHONY: all help setup clean
all: $(CELLMATE) ## build out/bin/cellmate

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 12
	@echo
	@echo 'A design is chosen with GAME= BOARD= CLOCK= CORES= HASH= HASH_BITS= MOVEGEN= SYSTEM= WITHOUT=,'
	@echo 'and built in out/GAME/BOARD/ or in OUT=. See docs/commands.md.'

setup: ## install the tools that are missing (Debian)
	@scripts/setup.sh $(VENV)

clean: ## remove everything that was built, except the tools of `make setup`
	find out -mindepth 1 -maxdepth 1 ! -name README.md ! -path $(VENV) -exec rm -rf {} +

# ---- The program ----

# When `setup` is among the goals, nothing is compiled before it is done, even with -j.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

# By a rename, since another make may be running the program.
$(CELLMATE): $(OBJECTS) out/obj/embedded.o
	@mkdir -p $(@D)
	@echo "linking $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@.$$$$ $^ $(LDLIBS) && mv $@.$$$$ $@

out/obj/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "compiling $<"
	@$(CC) -std=c11 $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites too, so that removing a file rebuilds the table.
out/obj/embedded.c: scripts/embed.sh $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	@scripts/embed.sh $(EMBEDDED) > $@

out/obj/embedded.o: out/obj/embedded.c | $(AFTER_SETUP)
	@$(CC) -std=c11 $(CPPFLAGS) -c -o $@ $<

include gen/cluster/mpi/mpi.mk

# ---- Installing ----

PREFIX ?= /usr/local
export PREFIX DESTDIR

.PHONY: install uninstall dist deb
install: $(CELLMATE) ## install the program, its man page, completion and docs: PREFIX=, DESTDIR=
uninstall: ## remove those again
dist: ## pack the sources in out/cellmate-VERSION.tar.gz
deb: $(CELLMATE) ## build a Debian package in out/

install uninstall dist deb:
	@scripts/package.sh $@

# ---- A design ----

DESIGN_WAS_NAMED := $(value GAME)$(value BOARD)
GAME ?= chess

# These reach cellmate through the environment, unexpanded, so that no name or path is ever read as
# make's syntax or the shell's.
DESIGN_VARIABLES := GAME BOARD CLOCK CORES HASH HASH_BITS MOVEGEN SYSTEM WITHOUT OUT
DESIGN_VARIABLES += FEN MOVES DEPTH NODES CYCLES
$(foreach name,$(DESIGN_VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(DESIGN_VARIABLES)
MAKEOVERRIDES :=

GEN = $(CELLMATE) gen $${BOARD:+--board "$$BOARD"} $${CLOCK:+--clock "$$CLOCK"} \
    $${CORES:+--cores "$$CORES"} $${HASH:+--hash "$$HASH"} $${HASH_BITS:+--hash-bits "$$HASH_BITS"} \
    $${MOVEGEN:+--movegen "$$MOVEGEN"} $${SYSTEM:+--system "$$SYSTEM"} \
    $${WITHOUT:+--without "$$WITHOUT"} $${OUT:+-o "$$OUT"} -- "$$GAME"

FLOW_TARGETS := sim wave bitstream report prog flash $(if $(DESIGN_WAS_NAMED),lint)
.PHONY: rtl flow $(FLOW_TARGETS)

rtl: $(CELLMATE) ## generate a design's Verilog, pins, bench and Makefile
	@$(GEN)

sim: ## run its self-checking bench in Icarus Verilog
wave: ## open a waveform in GTKWave: that bench's, or with FEN= MOVES= DEPTH= NODES= CYCLES= a search's
bitstream: ## synthesize, place, route and pack it for BOARD=; missed timing fails
report: ## show its size and speed, and write report.html
prog: ## load it into the board
flash: ## write it to the board's flash

# One run of the design's own Makefile serves all such goals, so that -j cannot set two to work in
# one folder.
$(FLOW_TARGETS): flow
	@:
flow: $(CELLMATE)
	@folder=$$($(GEN)) && export CELLMATE="$$PWD/$(CELLMATE)" && $(TAKE_TURNS) \
	    $(MAKE) -C "$$folder" $(filter $(FLOW_TARGETS),$(MAKECMDGOALS))

# Two runs of make wait for each other too, but not for a viewer to be closed.
TAKE_TURNS = $(if $(filter wave,$(MAKECMDGOALS)),,{ flock -n -- "$$folder/Makefile" true || \
    printf 'waiting for another make in %s\n' "$$folder" >&2; } && flock -- "$$folder/Makefile")

# ---- Demonstration and benchmark ----

DEMO_GAME ?= chess

.PHONY: demo bench strength
demo: $(CELLMATE) ## have the simulated chip search a position, and build a bitstream of DEMO_GAME=
	$(CELLMATE) search chess --moves "e2e4 e7e5 g1f3 b8c6 f1c4" --time 100
	$(MAKE) report GAME=$(DEMO_GAME) BOARD=icebreaker

bench: $(CELLMATE) ## measure routed designs beside software engines: BENCH_GAMES="GAME[:BOARD[:CORES]] ..."
	PYTHONPATH=scripts $(VENV)/bin/python -B -m bench $(BENCH_GAMES)

CONTESTS ?= fairymax gnushogi fairy-stockfish wac
strength: $(CELLMATE) ## play other engines and solve tactics: CONTESTS=, STRENGTH_FLAGS=
	@for contest in $(CONTESTS); do \
	    PYTHONPATH=tests $(VENV)/bin/python -u -B -m strength $$contest $(STRENGTH_FLAGS) || exit; done

.PHONY: teachers
teachers: out/bin/gps-teacher ## build the teacher of shogi's network; see docs/reference/strength.md

TEACHER_FLAGS := -std=gnu++14 -DNDEBUG

out/bin/gps-teacher: scripts/teachers/gps_shogi.cpp
	@mkdir -p $(@D)
	$(CXX) -O2 $(TEACHER_FLAGS) $(WARNINGS) -Werror -o $@ $< -losl -pthread

# ---- Tests and linters ----

PYTEST := $(VENV)/bin/pytest --numprocesses auto --dist loadgroup

.PHONY: test test-quick test-full test-unit lint lint-format lint-c lint-scripts lint-web lint-designs lint-harnesses lint-teachers
test: test-unit $(CELLMATE) ## run the tests
	$(PYTEST) $(PYTEST_FLAGS)

# Its unit tests link the program's own objects, so that nothing is compiled a second time.
QUICK_UNIT_TESTS := $(UNIT_MAINS:%.c=out/obj/%)

test-quick: $(QUICK_UNIT_TESTS) $(CELLMATE) ## run a broad sample of the tests, in under two minutes
	$(call run_units,$(QUICK_UNIT_TESTS))
	$(PYTEST) --quick $(PYTEST_FLAGS)

# Newer tools than Debian's. Without micromamba, their tests show as skipped.
OTHER_TOOLS := out/other-tools
CELLMATE_OTHER_TOOLS ?= $(if $(shell command -v micromamba),$(OTHER_TOOLS)/bin)

$(OTHER_TOOLS)/bin:
	micromamba create --quiet --yes --prefix "$$PWD/$(OTHER_TOOLS)" --override-channels \
	    --channel conda-forge 'yosys>=0.69' 'iverilog>=13' 'verilator>=5.052' || \
	    { rm -rf $(OTHER_TOOLS); exit 1; }

test-full: test-unit $(CELLMATE) ## run the slow tests too, all reference data, and newer tools
test-full: $(filter $(OTHER_TOOLS)/bin,$(CELLMATE_OTHER_TOOLS))
test-full: export CELLMATE_OTHER_TOOLS := $(CELLMATE_OTHER_TOOLS)
test-full:
	$(PYTEST) --full $(PYTEST_FLAGS)

.PHONY: signatures
signatures: $(CELLMATE) ## record the searches that the tests pin, after a change that is meant to alter them
	PYTHONPATH=tests CELLMATE_CACHE=$${CELLMATE_CACHE:-out/cache} $(VENV)/bin/python -B tests/engine/test_signatures.py

.PHONY: docs
docs: $(CELLMATE) ## rewrite the manual's marked tables from those in the sources
	PYTHONPATH=tests $(VENV)/bin/python -B tests/project/test_tables.py

run_units = @for test in $(1); do \
    $$test > $$test.log 2>&1 || { cat $$test.log; exit 1; }; echo "passed $$test"; done

test-unit: $(UNIT_TESTS)
	$(call run_units,$^)

$(QUICK_UNIT_TESTS): %: %.o $(UNIT_SHARED:out/sanitized/%=out/obj/%) out/obj/embedded.o
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LDLIBS)

out/sanitized/%.o: %.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "compiling $< with sanitizers"
	@$(CC) -std=c11 $(CPPFLAGS) $(WARNINGS) $(SANITIZE) -MMD -MP -c -o $@ $<

$(UNIT_TESTS): %: %.o $(UNIT_SHARED) out/obj/embedded.o
	@$(CC) $(SANITIZE) $(LDFLAGS) -o $@ $^ -lcmocka $(LDLIBS)

include tests/fuzz/fuzz.mk

C_FILES   := $(SOURCES) $(wildcard templates/flow/place/*.c tests/cli/*.c) $(UNIT_SOURCES) $(OTHER_C_FILES)
FORMATTED := $(sort $(call find,gen templates sim tests,*.[ch]) $(call find,scripts sim tests,*.cpp))

lint: ## run every linter; with GAME=, Verilator's on that design alone
lint: $(if $(DESIGN_WAS_NAMED),,lint-format lint-harnesses lint-designs lint-c lint-scripts lint-web)

lint-format: | $(AFTER_SETUP)
	@clang-format --dry-run --Werror $(FORMATTED)

lint-c: $(C_FILES:%.c=out/lint/%.ok)

# The analyzer's usual budget of 225,000 steps for a function takes five times as long.
ANALYZER_STEPS ?= 50000

out/lint/%.ok: %.c .clang-tidy | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "linting $<"
	@$(CC) -std=c11 $(CPPFLAGS) $(WARNINGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	@clang-tidy --quiet $< -- -std=c11 $(CPPFLAGS) \
	    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS) > $@ 2>&1 || { cat $@; exit 1; }

lint-scripts: $(CELLMATE) | $(AFTER_SETUP)
	shellcheck .ci/run $(call find,scripts tests templates,*.sh)
	$(CELLMATE) completion > out/completion.bash
	shellcheck --shell bash out/completion.bash
	$(VENV)/bin/ruff check --quiet
	$(VENV)/bin/ruff format --quiet --diff
	$(VENV)/bin/mypy

# Only Debian's own Node.js looks for Debian's modules unasked.
lint-web: | $(AFTER_SETUP)
	NODE_PATH=/usr/share/nodejs eslint --format unix templates/web
	tsc --project templates/web/jsconfig.json

# Not part of `lint`, since `make setup` leaves out the teacher's libraries.
lint-teachers: teachers | $(AFTER_SETUP)
	clang-tidy --quiet scripts/teachers/*.cpp -- $(TEACHER_FLAGS)

lint-designs: $(CELLMATE)
	scripts/lint-designs.sh

lint-harnesses: $(CELLMATE) | $(AFTER_SETUP)
	scripts/lint-harnesses.sh

-include $(call find,out/README.md $(wildcard out/obj out/sanitized out/lint),*.d)
