#include "emit/engine/search.h"

#include "emit/verilog/defines.h"
#include "emit/verilog/module.h"
#include "spec/frame.h"
#include "spec/search_parameters.h"
#include "spec/search_tables.h"
#include "spec/states.h"

static void define(Module *m, const char *name, const char *value, const char *about) {
    text_printf(&m->body, "// %s.\n`define CM_%s %s\n", about, name, value);
}

// The key must be right by then.
static bool probes_early(const Design *design) {
    return design->hash_index_bits && !design->small && !design->table_movegen &&
           !area_spreads(&design->game->area) && !design->game->last_move_draws;
}

static void write_parts(Module *m) {
    text_printf(&m->body, "\n// ---- Parts\n\n");
    for (int i = 0; i < SEARCH_PART_COUNT; i++) {
        SearchPart part = 1 << i;
        if (part != SEARCH_REPETITION && part != SEARCH_FEATURES) // the rules have a say in these
            define(m, search_part_facts[i].macro, design_has(m->design, part) ? "1'b1" : "1'b0",
                   search_part_facts[i].about);
    }
    define_switch(&m->body, "WITH_HISTORY", "cm_history keeps a history",
                  design_has(m->design, SEARCH_HISTORY_HEURISTIC));
    define_switch(&m->body, "WITH_COUNTER_MOVES", "cm_history keeps counter moves",
                  design_has_counter_moves(m->design));
    define_switch(&m->body, "WITH_HOT_SQUARES", "The design has cm_hot_squares",
                  design_has_hot_squares(m->design));
    define_switch(&m->body, "WITH_FAIL_SOFT", "The design has cm_fail_soft",
                  design_fails_soft(m->design));
    define_switch(&m->body, "WITH_ASPIRATION", "The design has cm_aspiration",
                  design_has(m->design, SEARCH_ASPIRATION));
    define_switch(&m->body, "WITH_EARLY_PROBE", "The hash table is asked from the cycle of JUDGE",
                  probes_early(m->design));
    define_switch(&m->body, "WITH_ROOT_LIST", "The design has cm_root_list", m->design->root_moves);
    define(m, "ROOT_MOVES", module_format(m, "%d", m->design->root_moves),
           "How many root moves a search can be told to leave out");
    define(m, "ROOT_LIST_RAM", m->design->small ? "\"block\"" : "\"distributed\"",
           "The memory that holds them");
    define(m, "PROOFS", design_proves_replies(m->design) ? "1'b1" : "1'b0",
           "Some positions must be shown to have a legal move before they count");
}

static int parameter_bits(const Design *design, Unit unit) {
    return unit == IN_CENTIPAWNS ? design_score_bits(design) : unit == IN_PLIES ? 6 : 8;
}

static void write_parameters(Module *m) {
    text_printf(&m->body, "\n// ---- Parameters\n\n");
    for (int i = 0; i < SEARCH_PARAMETER_COUNT; i++) {
        const SearchParameterFacts *facts = &search_parameter_facts[i];
        if (facts->unit == IN_HUNDREDTHS || facts->unit == IN_BANDS)
            continue;
        int bits = parameter_bits(m->design, facts->unit);
        // Scores are narrow only in a design without the parts that have margins.
        int value = i == DROP_RELIEF ? search_tables(m->game).drop_relief
                                     : m->game->search_values[i] & ((1 << bits) - 1);
        define(m, facts->macro, module_format(m, "%d'd%d", bits, value), facts->about);
    }
    define(m, "DRAM_DEPTH", module_format(m, "6'd%d", dram_depth(m->game)),
           "The least depth that a hash table in DRAM keeps");
    define(m, "SINGULAR_SLACK", module_format(m, "7'd%d", SINGULAR_SLACK),
           "How much less deep than the node its hash move may have been searched");
    define(m, "SINGULAR_DEPTHS", module_format(m, "6'd%d", SINGULAR_DEPTHS),
           "From this depth on, there is no room to extend");
}

static void write_tables(Module *m) {
    SearchTables tables = search_tables(m->game);
    const char *rows = NULL, *counts = NULL;
    for (int depth = REDUCTION_DEPTHS - 1; depth >= 0; depth--) {
        const char *row = module_format(m, "%d'h", 4 * MOVE_COUNTS);
        for (int count = MOVE_COUNTS - 1; count >= 0; count--)
            row = module_format(m, "%s%d", row, tables.reductions[depth][count]);
        rows = module_join(m, rows, ", \\\n    ", row);
    }
    define(
        m, "REDUCTION_TABLE", module_format(m, "{ \\\n    %s}", rows),
        "A row for each depth, and in it a digit for each count of earlier moves, highest first");
    for (int depth = PRUNING_DEPTHS - 1; depth >= 0; depth--)
        counts =
            module_join(m, counts, ", ", module_format(m, "8'd%d", tables.last_quiet_move[depth]));
    define(m, "LAST_QUIET_MOVES", module_format(m, "{%s}", counts),
           "By depth, highest first: how many moves come before the last one that is not pruned");

    const char *plies = NULL;
    for (int band = HISTORY_BANDS - 1; band >= 0; band--)
        plies = module_join(m, plies, "", module_format(m, "%x", tables.history_plies[band] & 0xf));
    define(m, "HISTORY_PLIES", module_format(m, "%d'h%s", 4 * HISTORY_BANDS, plies),
           "By a history's top four bits, highest first: a signed digit to add to the reduction");

    const char *victims = NULL;
    int slots = 1 << bits_for(m->game->type_count + 1);
    for (int mover = slots - 1; mover >= 0; mover--)
        victims = module_join(m, victims, ", \\\n    ",
                              module_type_set(m, mover <= m->game->type_count
                                                     ? design_cheap_victims(m->design, mover)
                                                     : 0));
    define(m, "CHEAP_VICTIMS", module_format(m, "{ \\\n    %s}", victims),
           "For each type, highest first: the victims that are not worth it if they are defended");
}

// ---- The frame

static const char *local_name(Module *m, const Local *local) {
    return module_format(m, "%s%s", local->type == LOCAL_NEGATED_SCORE ? "minus_" : "",
                         local->name);
}

static const char *local_field(Module *m, const Local *local) {
    return module_format(m, "CM_FRAME_%s", module_upper(m, local_name(m, local)));
}

static void write_frame(Module *m, const Frame *frame) {
    text_printf(&m->body, "\n// ---- A ply's frame: where each local of cm_node lies in it\n\n");
    int low = 0;
    for (const Local *local = frame->locals; local < frame->locals + LOCAL_COUNT; local++) {
        int bits = local->bits;
        const char *range = local->type == LOCAL_FLAG
                                ? module_format(m, "%d", low)
                                : module_format(m, "%d:%d", low + bits - 1, low);
        text_printf(&m->body, "// %s\n`define %s %s\n", local->about, local_field(m, local), range);
        low += bits;
    }
    define(m, "FRAME_BITS", module_format(m, "%d", low), "Its width");
    define(m, "FRAME", "`CM_FRAME_BITS-1:0", "Its range");
    define(m, "MOVE_COUNT_BITS",
           module_format(m, "%d", frame->locals[LOCAL_NUMBER_move_count].bits),
           "The count of moves stops at the most that these can hold");
}

static void write_locals(Module *m, const Frame *frame, Text *text) {
    Text restored = {0};
    text_printf(text, "// The locals of cm_node, which includes this. The stack keeps those that "
                      "this design needs\n// after a child's search, and shows their values in the "
                      "parent.\n\nwire [`CM_FRAME] stacked;\n");
    for (const Local *local = frame->locals; local < frame->locals + LOCAL_COUNT; local++) {
        const char *name = local_name(m, local), *field = local_field(m, local);
        bool is_flag = local->type == LOCAL_FLAG;
        const char *range = is_flag ? "" : module_format(m, "[%d:0] ", local->bits - 1);
        text_printf(text, "\nreg %s%s_q;  // %s\nassign frame_o[`%s] = %s_q;\n", range, name,
                    local->about, field, name);
        text_printf(text, "assign stacked[`%s] = %s;\n", field,
                    local->stacked ? module_format(m, "%s_q", name) : "0");
        if (local->stacked || is_flag) {
            text_printf(text, "wire %sparent_%s = %s;\n", range, name,
                        local->stacked ? module_format(m, "parent_o[`%s]", field) : "1'b0");
            text_printf(&restored, "    %s_q <= parent_%s;\n", name, name);
        }
    }
    text_printf(text, "\ntask restore_locals;\n  begin\n%s  end\nendtask\n",
                text_string(&restored));
    text_free(&restored);
}

static void write_states(Module *m, const State *states, const char *owner, Text *text) {
    text_printf(text,
                "// The states of %s, for modules to include. Few use them all.\n"
                "/* verilator lint_off UNUSED */\n",
                owner);
    for (int i = 0; i < STATE_COUNT; i++)
        if (states[i].name)
            text_printf(text, "localparam [%d:0] %-9s = %2d;  // %s\n", STATE_BITS - 1,
                        module_upper(m, states[i].name), i, states[i].about);
    text_printf(text, "/* verilator lint_on UNUSED */\n");
}

void emit_search_tables(const Design *design, FileSet *files) {
    Module module = module_begin(design);
    write_parts(&module);
    write_parameters(&module);
    write_tables(&module);
    Frame frame = frame_of(design);
    write_frame(&module, &frame);
    text_printf(files_add(files, "rtl/cm_search.vh"),
                "// What this engine's search is made of. cm_game.vh includes it.\n%s",
                text_string(&module.body));
    write_locals(&module, &frame, files_add(files, "rtl/cm_locals.vh"));
    write_states(&module, node_states, "cm_node", files_add(files, "rtl/cm_node_states.vh"));
    write_states(&module, movegen_states, "cm_movegen",
                 files_add(files, "rtl/cm_movegen_states.vh"));
    module_free(&module);
}
