#include "emit/system/dram.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "emit/project/pins.h"
#include "emit/verilog/defines.h"
#include "emit/verilog/templates.h"
#include "plan/dram.h"

typedef struct {
    const char *name, *about;
} Macro;

static void write_chip(Text *text, const DramChip *chip) {
    static const Macro timings[DRAM_TIMINGS] = {
        {"DRAM_TRCD_PS", "from ACTIVATE to READ or WRITE"},
        {"DRAM_TRP_PS", "from PRECHARGE to ACTIVATE"},
        {"DRAM_TRAS_PS", "from ACTIVATE to PRECHARGE"},
        {"DRAM_TRC_PS", "from one ACTIVATE to the next, in one bank"},
        {"DRAM_TRRD_PS", "the same, in different banks"},
        {"DRAM_TWR_PS", "from a WRITE's last data to PRECHARGE"},
        {"DRAM_TRFC_PS", "how long a REFRESH takes"},
        {"DRAM_TREFI_PS", "from one REFRESH to the next, on average"},
    };
    text_printf(text, "\n// The chip, and its data sheet's limits in picoseconds\n");
    define_switch(text, chip->kind == DRAM_DDR3 ? "DRAM_DDR3" : "DRAM_SDR", "its kind", true);
    define_number(text, "DRAM_BANK_BITS", "it has 2^this banks", dram_bank_bits(chip));
    define_number(text, "DRAM_ROW_BITS", "a bank has 2^this rows", chip->row_bits);
    define_number(text, "DRAM_COLUMN_BITS", "a row has 2^this words", chip->column_bits);
    for (int timing = 0; timing < DRAM_TIMINGS; timing++)
        define_number(text, timings[timing].name, timings[timing].about,
                      (int)lround(1000 * chip->timings[timing]));
}

static void write_clock(Text *text, const Clock *clock) {
    text_printf(text, "\n// Its clock, %.6g MHz\n", clock->mhz);
    define_number(text, "DRAM_CLOCK_PS", "the period", period_ps(clock->mhz));
    define_number(text, "DRAM_PLL_REFERENCE_DIVIDER", "divides the oscillator's rate",
                  clock->reference_divider);
    define_number(text, "DRAM_PLL_FEEDBACK_DIVIDER", "multiplies it", clock->feedback_divider);
    define_number(text, "DRAM_PLL_OUTPUT_DIVIDER", "from the PLL's own oscillator to the clock",
                  clock->output_divider);
    define_number(text, "DRAM_PLL_LOOP_DIVIDER", "from there to the feedback", clock->loop_divider);
    define_macro(text, "DRAM_PLL_FEEDBACK", "the output that closes the loop", "\"%s\"",
                 clock->loop_divider == clock->output_divider ? "CLKOP" : "CLKOS2");
}

typedef enum { AS_PORTS, AS_CONNECTIONS, AS_WIRES } PinForm;

static void write_pin_list(Text *text, const DramPlan *plan, PinForm form) {
    static const Macro macros[] = {{"DRAM_PORTS", "a module's ports"},
                                   {"DRAM_PINS", "connections to ports of the same names"},
                                   {"DRAM_WIRES", "a bench's wires"}};
    text_printf(text, "\n// The pins as %s\n`define CM_%s", macros[form].about, macros[form].name);
    for (int signal = 0; signal < DRAM_SIGNALS; signal++) {
        const DramPort *port = &dram_ports[signal];
        if (!plan->pin_counts[signal])
            continue;
        text_printf(text, "%s \\\n    ", signal && form != AS_WIRES ? "," : "");
        if (form == AS_CONNECTIONS) {
            text_printf(text, ".%s(%s)", port->name, port->name);
            continue;
        }
        text_printf(text, "%swire ",
                    form == AS_WIRES ? ""
                    : port->is_inout ? "inout  "
                                     : "output ");
        if (port->is_bus)
            text_printf(text, "[%d:0] ", plan->pin_counts[signal] - 1);
        text_printf(text, "%s%s", port->name, form == AS_WIRES ? ";" : "");
    }
    text_printf(text, "\n");
}

static void write_pins(Text *text, const DramPlan *plan) {
    static const Macro counted[DRAM_SIGNALS] = {
        [DRAM_CKE] = {"DRAM_CKE_PINS", "for CKE"},
        [DRAM_RESET] = {"DRAM_RESET_PINS", "for RESET#"},
        [DRAM_SELECT] = {"DRAM_SELECT_PINS", "for CS#"},
        [DRAM_ODT] = {"DRAM_ODT_PINS", "for on-die termination"},
        [DRAM_ADDRESS] = {"DRAM_ADDRESS_PINS", "for the address"},
        [DRAM_MASK] = {"DRAM_MASK_PINS", "for the masks, without which a write changes every byte"},
        [DRAM_SUPPLY] = {"DRAM_SUPPLY_PINS", "that the board wants high"},
        [DRAM_GROUND] = {"DRAM_GROUND_PINS", "that it wants low"},
    };
    text_printf(text, "\n// Pins that the board lacks leave their macros undefined.\n");
    for (int signal = 0; signal < DRAM_SIGNALS; signal++)
        if (counted[signal].name && plan->pin_counts[signal])
            define_number(text, counted[signal].name, counted[signal].about,
                          plan->pin_counts[signal]);
    for (PinForm form = AS_PORTS; form <= AS_WIRES; form++)
        write_pin_list(text, plan, form);
}

static void write_header(Text *text, const DramPlan *plan) {
    text_printf(text, "// The board's DRAM.\n"
                      "`ifndef CM_DRAM_VH\n`define CM_DRAM_VH\n");
    write_chip(text, &plan->chip);
    write_clock(text, &plan->clock);
    if (plan->index_bits) {
        text_printf(text, "\n// The hash table\n");
        define_number(text, "DRAM_INDEX_BITS", "it has 2^this entries here", plan->index_bits);
    }
    write_pins(text, plan);
    text_printf(text, "\n`include \"cm_dram_codes.vh\"\n`endif\n");
}

void emit_dram_pace(const DramPlan *plan, FileSet *files) {
    if (plan->index_bits)
        define_number(files_add(files, "rtl/cm_engine_clock.vh"), "ENGINE_CLOCK_PS", "its period",
                      period_ps(plan->engine_mhz));
}

void emit_dram(const DramPlan *plan, FileSet *files) {
    if (plan->chip.kind == DRAM_NONE)
        return;
    write_header(files_add(files, "rtl/cm_dram.vh"), plan);
    emit_folder(files, "rtl/", "templates/system/dram/");
    emit_copy(files, "rtl/",
              "sim/models/cm_ecp5_cells.v"); // so that rtl/ lints and simulates alone
}

void emit_dram_chip(const DramPlan *plan, FileSet *files, const char *folder) {
    if (plan->chip.kind == DRAM_NONE)
        return;
    emit_copy(files, folder, "sim/models/cm_dram_chip.v");
    emit_copy(files, folder, "sim/models/cm_dram_rules.vh");
    emit_copy(files, folder,
              plan->chip.kind == DRAM_DDR3 ? "sim/models/cm_ddr3_model.v"
                                           : "sim/models/cm_sdram_model.v");
}

void emit_dram_chip_list(const DramPlan *plan, Text *settings) {
    FileSet files = {0};
    emit_dram_chip(plan, &files, "sim/");
    for (int i = 0; i < files.count; i++)
        text_printf(settings, "%s \\\n    %s", i ? "" : "\nMODELS :=", files.files[i]->path);
    if (files.count)
        text_printf(settings, "\n");
    files_free(&files);
}

void emit_dram_fast_model(FileSet *files) {
    const EmbeddedFile *model = embedded_find("sim/models/cm_dram_fast.v");
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->files[i]->path, "rtl/cm_dram_phy.v") == 0) {
            text_free(&files->files[i]->text);
            text_append(&files->files[i]->text, model->text, model->size);
        }
    }
}
