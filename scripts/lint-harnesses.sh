#!/bin/sh
# Lints what compiles only beside a generated design: the benches, models and harnesses of sim/, and
# the SoC's firmware. It goes on after a finding, and fails at the end.
set -eu
cellmate=$PWD/out/bin/cellmate
root=$PWD
work=$root/out/lint/harnesses
warnings="-Wall -Wextra -Wconversion -Werror -fsyntax-only"
verilator_include=$(verilator --getenv VERILATOR_ROOT)/include
status=0

# Registers are at fixed addresses. The other three misfire where a game's constants fold code away.
firmware_checks=--checks=-performance-no-int-to-ptr,-bugprone-branch-clone
firmware_checks=$firmware_checks,-clang-analyzer-deadcode.DeadStores
firmware_checks=$firmware_checks,-clang-diagnostic-constant-logical-operand

rm -rf "$work"
mkdir -p "$work/sim"
find sim -type f -exec cp {} "$work/sim" \;
cd "$work"
# A simulator's build writes this.
# shellcheck disable=SC2016
echo '`define CM_ENGINE_CLOCK_PS 20000' >sim/cm_engine_clock.vh

check() {
    "$@" >"$work/log" 2>&1 || {
        cat "$work/log"
        status=1
    }
}

# design FOLDER GAME OPTION...
design() {
    folder=$1
    shift
    "$cellmate" gen "$@" -o "$folder" >/dev/null
}

# verilog DESIGN TOP ARGUMENT...: the modules that are not named are found by their files' names.
verilog() {
    folder=$1 top=$2
    shift 2
    echo "linting $top for $folder"
    check verilator -Wall --timescale 1ns/1ps --top-module "$top" --Mdir "$folder/$top" \
        -y "$folder/rtl" -y "$folder/sim" -y sim "$folder/lint.vlt" "$root/scripts/harnesses.vlt" "$@"
}

# tidy FILE OPTION... -- FLAG...
tidy() {
    check clang-tidy --quiet --config-file="$root/.clang-tidy" \
        --header-filter='(^|/)(sim|firmware)/[a-z_]*\.h$' "$@"
}

# harness FILE FLAG...
harness() {
    source=$1
    shift
    echo "linting $source"
    set -- "$@" -std=gnu++17 -include sim/wide_shifts.h -isystem "$verilator_include" \
        -isystem "$verilator_include/vltstd"
    # shellcheck disable=SC2086 # one word for each flag
    check "${CXX:-g++}" $warnings "$@" "$source"
    tidy "$source" -- "$@"
}

# firmware DESIGN
firmware() {
    echo "linting the firmware of $1"
    for source in "$1"/firmware/*.c; do
        set -- -march=rv32ic -mabi=ilp32 -std=c11 -ffreestanding
        # shellcheck disable=SC2086
        check "${RISCV_PREFIX:-riscv64-unknown-elf-}gcc" $warnings "$@" "$source"
        tidy "$source" "$firmware_checks" -- --target=riscv32 "$@"
    done
}

design plain tictactoe
design sdram tictactoe --board ulx3s-25f
design ddr3 tictactoe --board orangecrab-25f
design console tictactoe --system console --board icestick
design soc oxhorn --system soc --board ulx3s-25f
design soc-chess chess --system soc
make -s -C soc build/firmware.vh >/dev/null

for folder in plain console; do
    verilog $folder cm_bench --lint-only --timing $folder/sim/cm_bench.v
done
verilog sdram cm_bench --lint-only --timing sdram/sim/cm_bench.v sdram/rtl/cm_ecp5_cells.v
verilog soc cm_bench --lint-only --timing soc/sim/cm_bench.v soc/rtl/cm_ecp5_cells.v \
    -y soc/soc -y soc/cpu -Isoc -Isoc/build
# Verilator cannot follow z through a delayed assignment, so this copy has x in its place.
sed -i "s/'bz/'bx/g" ddr3/sim/cm_ddr3_model.v
verilog ddr3 cm_bench --lint-only --timing ddr3/sim/cm_bench.v ddr3/rtl/cm_ecp5_cells.v
verilog sdram cm_core_harness --lint-only --timing sim/cm_core_harness.v sdram/rtl/cm_ecp5_cells.v

verilog plain cm_core --cc plain/rtl/cm_core.v
harness sim/core_harness.cpp -isystem plain/cm_core
verilog sdram cm_core_dram --cc --trace -DCM_WATCHED \
    sim/cm_core_dram.v sim/cm_dram_fast.v sim/cm_watch.v
harness sim/core_harness.cpp -isystem sdram/cm_core_dram -Isdram
verilog console cm_terminal --cc sim/cm_terminal.v
harness sim/terminal_harness.cpp -isystem console/cm_terminal

firmware soc
firmware soc-chess
exit $status
