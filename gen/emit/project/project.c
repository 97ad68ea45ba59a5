#include "emit/project/project.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/embedded.h"
#include "emit/engine/engine.h"
#include "emit/project/clocks.h"
#include "emit/project/pins.h"
#include "emit/project/tool_files.h"
#include "emit/sim/testbench.h"
#include "emit/system/dram.h"
#include "emit/system/system.h"
#include "emit/verilog/defines.h"
#include "emit/verilog/hierarchy.h"
#include "emit/verilog/templates.h"
#include "plan/advice.h"
#include "plan/fit.h"
#include "plan/forecast.h"
#include "plan/system.h"

static void add_core(const Design *design, FileSet *files) {
    emit_engine(design, files);
    emit_copy(files, "rtl/", "templates/system/link/cm_port.v");
    emit_copy(files, "rtl/", "templates/system/link/cm_core.v");
    emit_dram(&design->dram, files);
}

// A simulator's harness puts the DRAM's side and its clock next to cm_core, as cm_top does.
void emit_core(const Design *design, FileSet *files) {
    add_core(design, files);
    hierarchy_prune(files, (const char *[]){"cm_core", "cm_dram_side", "cm_dram_clock", NULL});
}

// What only a real chip needs stays out of simulation, so that no bench has to provide for it.
static void emit_power_on(const Plan *plan, Text *text) {
    const FpgaBoard *board = &plan->board;
    Text macros = {0}, ports = {0};
    static const char *const names[HOLDS] = {"held_high_o", "held_low_o", "pulled_up_i"};
    for (Hold hold = 0; hold < HOLDS; hold++) {
        int count = board->held[hold].count;
        if (!count)
            continue;
        text_printf(&ports, "%s \\\n    %s [%d:0] %s", ports.length ? "," : "",
                    hold == PULLED_UP ? "input  wire" : "output reg ", count - 1, names[hold]);
        if (hold != PULLED_UP)
            text_printf(&ports, " = {%d{1'b%d}}", count, hold == HELD_HIGH);
    }
    if (ports.length)
        text_printf(&macros,
                    "// Pins that the board needs at a fixed level\n`define CM_HELD_PORTS%s\n",
                    text_string(&ports));
    if (plan->has_board && board->family == FAMILY_ICE40) {
        define_switch(&macros, "ICE40", "the FPGA's family", true);
        define_number(&macros, "RAM_WAKE_BITS", "the block RAM is given 2^this cycles to wake",
                      clock_ram_wake_bits(fastest_clock_mhz(plan), board));
    }
    define_switch(&macros, "NO_OSCILLATOR_PIN", "only a simulator has to supply the clock",
                  fpga_board_has_own_oscillator(board));
    if (macros.length)
        text_printf(text, "\n`ifdef SYNTHESIS\n%s`endif\n", text_string(&macros));
    text_free(&ports);
    text_free(&macros);
}

static void emit_board_header(const Plan *plan, Text *text) {
    const FpgaBoard *board = &plan->board;
    const Clock *clock = &plan->clock;
    text_printf(text,
                "// What cm_top needs to know of the board, %s.\n"
                "`ifndef CM_BOARD_VH\n`define CM_BOARD_VH\n\n",
                board->name);
    text_printf(text, "// The engine runs at %.6g MHz, and a host's link at %d baud.\n", clock->mhz,
                LINK_BAUD);
    if (plan->retimed)
        text_printf(text, "// `make bitstream` then changes the clock to what the route allows.\n");
    define_macro(text, "PLL", "which of cm_clock's circuits makes the clock", "\"%s\"", clock->pll);
    define_number(text, "PLL_REFERENCE_DIVIDER", "divides the oscillator's rate",
                  clock->reference_divider);
    define_number(text, "PLL_FEEDBACK_DIVIDER", "multiplies it", clock->feedback_divider);
    define_number(text, "PLL_OUTPUT_DIVIDER", "from the PLL's own oscillator to the clock",
                  clock->output_divider);
    define_number(text, "PLL_LOOP_DIVIDER", "from there to the feedback, on an ECP5",
                  clock->loop_divider);
    define_number(text, "PLL_FILTER_RANGE", "the loop filter's setting, on an iCE40",
                  clock->filter_range);
    define_number(text, "CLOCKS_PER_BIT", "of the link", clock->clocks_per_bit);
    define_switch(text, "MEASURED_BAUD", "the clock is inexact, so cm_baud paces the link",
                  fpga_board_has_own_oscillator(board));
    define_switch(text, "TICKED_BAUD", "cm_ticks tells the link which cycles to count",
                  fpga_board_has_own_oscillator(board) || plan->retimed);
    text_printf(text,
                "\n// A board without LEDs or without a button leaves their macros undefined.\n");
    if (board->leds.count) {
        define_number(text, "LEDS", "how many there are", board->leds.count);
        define_flag(text, "LED_LIT", "the level that lights one", board->leds_lit_high);
    }
    if (*board->button)
        define_flag(text, "BUTTON_PRESSED", "its level while it is down",
                    board->button_pressed_high);
    emit_power_on(plan, text);
    text_printf(text, "\n`endif\n");
}

void emit_chip(const Plan *plan, FileSet *files) {
    if (system_has_terminal(plan->system)) {
        emit_system(plan, files);
    } else {
        add_core(&plan->design, files);
        emit_copy_as(files, "rtl/cm_top.v", "templates/system/cm_link_top.v");
    }
    emit_copy(files, "rtl/", "templates/system/link/cm_uart_rx.v");
    emit_copy(files, "rtl/", "templates/system/link/cm_uart_tx.v");
    emit_copy(files, "rtl/", "templates/system/link/cm_baud.v");
    emit_copy(files, "rtl/", "templates/system/link/cm_bit_time.v");
    emit_copy(files, "rtl/", "templates/system/link/cm_ticks.v");
    emit_copy(files, "rtl/", "templates/system/cm_clock.v");
    emit_copy(files, "rtl/", "templates/system/cm_start.v");
    emit_board_header(plan, files_add(files, "rtl/cm_board.vh"));
    hierarchy_prune(files, (const char *[]){"cm_top", NULL});
}

static void list_files(Text *text, const char *variable, const FileSet *files, const char *ending) {
    text_printf(text, "\n%s :=", variable);
    for (int i = 0; i < files->count; i++) {
        const char *path = files->files[i]->path, *dot = strrchr(path, '.');
        if (dot && strcmp(dot, ending) == 0)
            text_printf(text, " \\\n    %s", path);
    }
    text_printf(text, "\n");
}

static void emit_device_settings(const FpgaBoard *board, Text *text) {
    text_printf(text, "FAMILY     := %s\nDEVICE     := --%s --package %s",
                family_name(board->family), board->device, board->package);
    if (*board->speed)
        text_printf(text, " --speed %s", board->speed);
    text_printf(text, "\nLOADER     := %s\n", board->loader);
    if (*board->flash_mhz)
        text_printf(text, "PACK_FLAGS := --freq %s\n", board->flash_mhz);
}

// Only names that the plan has made safe appear here.
static uint64_t emit_settings(const Plan *plan, FileSet *files) {
    Text settings = {0};
    text_printf(&settings,
                "# What the Makefile builds.\n\n"
                "GAME_NAME  := %s\nBOARD_NAME := %s\nCLOCK_MHZ  := %.6g\nCORE_COUNT := %d\n",
                plan->game_name, plan->board.name, plan->clock.mhz, design_cores(&plan->design));
    if (plan->has_board)
        emit_device_settings(&plan->board, &settings);
    if (clock_spread(&plan->board) > 1)
        text_printf(&settings, "# The clock may be this many times as fast.\nCLOCK_SPREAD := %g\n",
                    clock_spread(&plan->board));
    if (plan->retimed)
        text_printf(&settings, "CLOCKS     := clocks.txt\n");
    if (plan->has_board && fit_is_crowded(&plan->design, &plan->board))
        text_printf(&settings, "CROWDED    := yes\n");
    if (plan->design.dram.index_bits)
        text_printf(&settings, "DRAM_MHZ   := %.6g\n", plan->design.dram.clock.mhz);
    uint64_t digest = digest_string(digest_files(DIGEST_START, files), text_string(&settings));
    text_printf(&settings, "DIGEST     := %016" PRIx64 "\n", digest);
    if (plan->has_board) {
        text_printf(&settings, "\n# What to advise if it overflows: LUT4, block RAMs and options.\n"
                               "export SMALLER :=");
        advice_smaller_designs(plan, &settings);
        text_printf(&settings, "\n");
    }
    list_files(&settings, "RTL", files, ".v");
    list_files(&settings, "HEADERS", files, ".vh");
    DramPlan dram = system_dram(plan);
    emit_dram_chip_list(&dram, &settings);
    if (plan->system == SYSTEM_SOC)
        text_printf(&settings, "\ninclude firmware/firmware.mk\n");
    *files_add(files, "design.mk") = settings;
    return digest;
}

static void emit_load_command(const Plan *plan, const LoadCommand command, const char *path,
                              FileSet *files) {
    if (!*command)
        return;
    char *bitstream =
        format_string("%s.%s", plan->game_name, plan->board.family == FAMILY_ECP5 ? "bit" : "bin");
    load_command_write(files_add(files, path), command, bitstream);
    free(bitstream);
}

uint64_t emit_project(const Plan *plan, FileSet *files) {
    emit_chip(plan, files);
    if (plan->has_board)
        emit_pins(&plan->board, files);
    DramPlan dram = system_dram(plan);
    if (dram.chip.kind != DRAM_NONE)
        emit_dram_pins(&plan->board, files);
    uint64_t digest = emit_settings(plan, files);
    emit_dram_chip(&dram, files, "sim/");
    emit_copy(files, "", "templates/flow/Makefile");
    emit_copy(files, "", "templates/flow/flow.sh");
    emit_copy(files, "", "templates/flow/lint.vlt");
    if (plan->retimed) {
        emit_copy_as(files, "retime.sh",
                     plan->board.family == FAMILY_ECP5 ? "templates/flow/retime_ecp5.sh"
                                                       : "templates/flow/retime_ice40.sh");
        emit_clocks(plan, files_add(files, "clocks.txt"));
    }
    emit_load_command(plan, plan->board.prog_command, "prog.words", files);
    emit_load_command(plan, plan->board.flash_command, "flash.words", files);
    if (plan->has_board && plan->board.family == FAMILY_ECP5)
        emit_folder(files, "place/", "templates/flow/place/");
    if (system_has_terminal(plan->system)) {
        emit_system_bench(plan, files);
    } else {
        emit_copy(files, "sim/", "sim/benches/cm_bench.v");
        emit_bench_checks(&plan->design, files_add(files, "sim/cm_checks.vh"));
    }
    emit_inside(plan, files);
    return digest;
}
