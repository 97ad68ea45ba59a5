#include "emit/engine/sights.h"

#include "emit/verilog/module.h"
#include "plan/sights.h"

static void write_places(Module *m, const Sights *sights) {
    const Game *game = m->game;
    module_statement(m, "localparam RANK_BITS = %d, FILE_BITS = %d;", sights->rank_bits,
                     sights->file_bits);
    module_statement(m, "localparam BITS = RANK_BITS + FILE_BITS;\n");
    module_statement(m, "function [BITS-1:0] place_of(input [`CM_SQUARE] square);");
    module_statement(m, "  case (square)");
    for (int square = 0; square < 1 << bits_for(game->square_count); square++)
        module_statement(m, "    %d: place_of = {%d'd%d, %d'd%d};", square, sights->rank_bits,
                         square / game->files % game->ranks, sights->file_bits,
                         square % game->files);
    module_statement(m, "  endcase");
    module_statement(m, "endfunction\n");
}

static void write_gap(Module *m, const char *name, const char *bits) {
    text_printf(&m->body,
                "  function [%s-1:0] %s(input [%s-1:0] a, input [%s-1:0] b);\n"
                "    %s = a < b ? b - a : a - b;\n"
                "  endfunction\n\n",
                bits, name, bits, bits, name);
}

static void write_table(Module *m, const Sights *sights, SightKind kind, const char *name) {
    module_statement(m, "localparam [(1<<BITS)-1:0] %s = {", name);
    for (int ranks = (1 << sights->rank_bits) - 1; ranks >= 0; ranks--) {
        text_printf(&m->body, "    %d'b", 1 << sights->file_bits);
        for (int files = (1 << sights->file_bits) - 1; files >= 0; files--)
            text_printf(&m->body, "%d", sights->at[kind][ranks << sights->file_bits | files]);
        text_printf(&m->body, "%s\n", ranks ? "," : "");
    }
    module_statement(m, "};");
}

void emit_sights(const Design *design, const Preset *preset, FileSet *files) {
    Module module = module_begin(design), *m = &module;
    Sights sights = sights_find(design->game, preset);
    write_places(m, &sights);
    write_gap(m, "ranks_between", "RANK_BITS");
    write_gap(m, "files_between", "FILE_BITS");
    text_printf(&m->body,
                "  function [BITS-1:0] distance(input [BITS-1:0] a, input [BITS-1:0] b);\n"
                "    distance = {\n"
                "      ranks_between(a[BITS-1:FILE_BITS], b[BITS-1:FILE_BITS]),\n"
                "      files_between(a[FILE_BITS-1:0], b[FILE_BITS-1:0])\n"
                "    };\n"
                "  endfunction\n\n"
                "  // By distance from the royal piece, which stands at the lower right.\n");
    write_table(m, &sights, SIGHT_OPENS, "OPENS");
    write_table(m, &sights, SIGHT_CHECKS, "CHECKS");
    write_table(m, &sights, SIGHT_EXPOSES, "EXPOSES");
    text_printf(&m->body,
                "\n  wire [BITS-1:0] to_origin = distance(place_of(royal_i), place_of(from_i));\n"
                "  wire [BITS-1:0] to_target = distance(place_of(royal_i), place_of(to_i));\n"
                "  assign touched_o = OPENS[to_origin] || (own_i ? EXPOSES[to_target] : "
                "CHECKS[to_target]);\n");
    module_end(
        m, files, "cm_sights",
        "// Whether a move can have brought an attack on a royal piece. By leaving its origin it\n"
        "// OPENS a line. On its target it CHECKS an enemy, or EXPOSES its own royal piece: by\n"
        "// being that piece, or a hopper's screen.\n",
        "input  wire [`CM_SQUARE] royal_i\n"
        "input  wire              own_i\n"
        "input  wire [`CM_SQUARE] from_i\n"
        "input  wire [`CM_SQUARE] to_i\n"
        "output wire              touched_o\n");
}
