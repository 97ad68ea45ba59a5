// cm_joining: whether a chain of pieces joins a side's two regions.
#include <stdlib.h>

#include "emit/engine/parts.h"
#include "emit/verilog/module.h"

// Neighbours whose numbers differ by the same amount share a shift.
static void emit_neighbours(const Design *design, FileSet *files) {
    Module module = module_begin(design), *m = &module;
    const Game *game = design->game;
    const char *all = NULL;
    for (int apart = 1 - game->square_count; apart < game->square_count; apart++) {
        SquareSet starts = {0};
        for (int square = 0; square < game->square_count; square++)
            if (square + apart >= 0 && square + apart < game->square_count &&
                squares_have(&game->joining.onward[square], square + apart))
                squares_add(&starts, square);
        if (squares_empty(starts))
            continue;
        const char *name = module_format(m, "HAS_%s_%d", apart > 0 ? "PLUS" : "MINUS", abs(apart));
        module_statement(m, "localparam [`CM_SET] %s = %s;", name, module_set(m, starts));
        all = module_join(
            m, all, " |\n    ",
            module_format(m, "(set_i & %s) %s %d", name, apart > 0 ? "<<" : ">>", abs(apart)));
    }
    module_statement(m, "assign set_o =\n    %s;", all);
    module_end(
        m, files, "cm_neighbours",
        "// Where a chain can go on from a set. HAS_PLUS_n is the squares with a next one whose\n"
        "// number is n more.\n",
        "input  wire [`CM_SET] set_i\n"
        "output wire [`CM_SET] set_o\n");
}

static void write_side(Module *m, int side) {
    const Joining *joining = &m->game->joining;
    const char *name = side == WHITE ? "white" : "black";
    if (squares_empty(joining->regions[side][0])) {
        module_statement(m, "assign {joined_o[%d], settled[%d]} = 2'b01;", side, side);
        return;
    }
    module_statement(m, "wire [`CM_SET] %s_chains;", name);
    module_statement(m, "cm_flood #(.START(%s)) %s_flood (",
                     module_squares(m, joining->regions[side][0]), name);
    module_statement(m, "    .clk_i(clk_i), .clear_i(clear_i), "
                        ".ply_i(ply_i), .unmake_i(unmake_i),");
    module_statement(m, "    .pieces_i(%s),", module_pieces(m, side, joining->types));
    module_statement(m, "    .joined_o(%s_chains), .settled_o(settled[%d]));", name, side);
    module_statement(m, "assign joined_o[%d] = (%s_chains & %s) != 0;\n", side, name,
                     module_squares(m, joining->regions[side][1]));
}

void emit_joining(const Design *design, FileSet *files) {
    emit_neighbours(design, files);
    Module module = module_begin(design), *m = &module;
    module_cite(m, "chain", "The chains from each side's first region");
    module_statement(m, "wire [1:0] settled;");
    write_side(m, WHITE);
    write_side(m, BLACK);
    module_statement(m, "assign settled_o = &settled;");
    module_end(m, files, "cm_joining",
               "// For each side, whether a chain of its pieces joins its two regions. With\n"
               "// settled_o, the last cycle's joined_o was right.\n",
               "input  wire               clk_i\n"
               "input  wire               clear_i\n"
               "input  wire [    `CM_PLY] ply_i\n"
               "input  wire               unmake_i\n"
               "input  wire [    `CM_SET] white_i\n"
               "input  wire [    `CM_SET] black_i\n"
               "input  wire [`CM_BY_TYPE] by_type_i\n"
               "output wire [        1:0] joined_o\n"
               "output wire               settled_o\n");
}
