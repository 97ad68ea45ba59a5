// The network's weights.
#include <stdlib.h>

#include "emit/engine/parts.h"
#include "emit/verilog/module.h"
#include "plan/network.h"

enum { UNITS_A_LITERAL = 32, NUMBERS_A_LINE = 8 };

static const char *const SIDE_NAMES[SIDES] = {"White", "Black"};

// The chip keeps each group's units together, and each beside the one that it is multiplied by.
static int unit_at(int place, int width) {
    int units = width / NETWORK_GROUPS, group = place / units, pair = place % units / 2;
    return group + NETWORK_GROUPS * pair + place % 2 * width / 2;
}

// Part of a concatenation, which the last number ends.
static void write_numbers(Module *m, int bits, const int16_t *numbers, int count, bool ends) {
    for (int i = 0; i < count; i++) {
        const char *number =
            module_format(m, "%s%d'd%d", numbers[i] < 0 ? "-" : "", bits, abs(numbers[i]));
        text_printf(&m->body, "%s%9s%s%s", i % NUMBERS_A_LINE ? " " : "  ", number,
                    ends && i == count - 1 ? "" : ",", (i + 1) % NUMBERS_A_LINE ? "" : "\n");
    }
    text_printf(&m->body, "%s", ends ? "};\n" : "");
}

static void write_outputs(Module *m, const Network *network) {
    text_printf(&m->body, "\n// Each group's weights by bucket: for the side to move, and then for "
                          "the other.\nlocalparam [8*2*8*8-1:0] OUTPUTS = {\n");
    for (int i = 0; i < NETWORK_GROUPS * SIDES; i++) {
        int16_t weights[NETWORK_BUCKETS];
        for (int bucket = 0; bucket < NETWORK_BUCKETS; bucket++)
            weights[bucket] = network->outputs[bucket][i % SIDES][i / SIDES];
        write_numbers(m, 8, weights, NETWORK_BUCKETS, i == NETWORK_GROUPS * SIDES - 1);
    }
}

static void write_constants(const Design *design, const Network *network, FileSet *files) {
    Module module = module_begin(design), *m = &module;
    text_printf(
        &m->body,
        "// The network's sizes, and its weights other than the rows. In these and in the rows,\n"
        "// the units come group by group, and in each group pair by pair.\n\n"
        "localparam WIDTH = %d;  // units for each side\n"
        "localparam ACCUMULATOR_BITS = %d;\n"
        "localparam BUCKET_SHIFT = %d;\n"
        "localparam [0:0] HAS_HANDS = 1'b%d;\n\n"
        "// White's, and then Black's.\nlocalparam [16*2*WIDTH-1:0] BIASES = {\n",
        network->width, network_accumulator_bits(m->game, network), network->bucket_shift,
        design_weighs_hands(design));
    for (int side = WHITE; side < SIDES; side++) {
        int16_t biases[MAX_NETWORK_WIDTH];
        for (int place = 0; place < network->width; place++)
            biases[place] = network->biases[side][unit_at(place, network->width)];
        write_numbers(m, 16, biases, network->width, side == BLACK);
    }
    write_outputs(m, network);
    text_printf(&m->body, "\n// In centipawns, by bucket.\nlocalparam [16*8-1:0] OFFSETS = {\n");
    write_numbers(m, 16, network->offsets, NETWORK_BUCKETS, true);
    text_append(files_add(files, "rtl/cm_network.vh"), m->body.data, m->body.length);
    module_free(m);
}

// The last unit comes first, so that the first is the lowest byte.
static void write_row(Text *text, const int8_t *row, int width) {
    int units = width < UNITS_A_LITERAL ? width : UNITS_A_LITERAL;
    for (int unit = width - 1; unit >= 0; unit--) {
        if (unit % units == units - 1)
            text_printf(text, "%s\n        %d'h", unit == width - 1 ? "" : ",", 8 * units);
        text_printf(text, "%02x", (uint8_t)row[unit_at(unit, width)]);
    }
}

static void write_split_address(Module *m, int far_bits) {
    int near_bits = bits_for(m->game->square_count) - 1;
    text_printf(
        &m->body,
        "  // The squares from %d on have a narrower table, after the others.\n"
        "  function [`CM_ENTRY_BITS-1:0] address(input [`CM_ENTRY_BITS-1:0] entry);\n"
        "    address = entry[%d] ? {1'b1, %d'd0, entry[`CM_ENTRY_BITS-1:%d], entry[%d:0]} :\n"
        "                         {1'b0, entry[`CM_ENTRY_BITS-1:%d], entry[%d:0]};\n"
        "  endfunction\n\n",
        1 << near_bits, near_bits, near_bits - far_bits, near_bits + 1, far_bits - 1, near_bits + 1,
        near_bits - 1);
}

static const char *row_at(Module *m, const char *entry) {
    return network_row_layout(m->game).far_square_bits
               ? module_format(m, "rows[address(%s)]", entry)
               : module_format(m, "rows[%s]", entry);
}

// Yosys takes far longer over one long initial block than over many short ones.
static void write_memory(Module *m, const Network *network) {
    const Game *game = m->game;
    RowLayout layout = network_row_layout(game);
    if (layout.far_square_bits)
        write_split_address(m, layout.far_square_bits);
    text_printf(&m->body,
                "  localparam ROW = 8 * %d, ROWS = %d;\n\n"
                "  (* rom_style = \"block\" *) reg [ROW-1:0] rows[0:ROWS-1];\n"
                "  initial begin : no_piece\n"
                "    reg [`CM_ENTRY_BITS-1:0] entry;\n"
                "    for (entry = 0; entry < 2 << `CM_SQUARE_BITS; entry = entry + 1) %s = 0;\n"
                "  end\n\n",
                network->width, layout.rows, row_at(m, "entry"));
    for (int type = 1; type <= game->type_count; type++) {
        for (int side = WHITE; side < SIDES; side++) {
            for (int square = 0; square < game->square_count; square++) {
                const char *entry = module_format(m, "{%s, 1'b%d, %d'd%d}", module_type(m, type),
                                                  side, bits_for(game->square_count), square);
                text_printf(&m->body, "  initial %s = {  // %s %s on %s", row_at(m, entry),
                            SIDE_NAMES[side], game->types[type].name,
                            square_name(game, square, (char[SQUARE_TEXT_SIZE]){0}));
                write_row(&m->body, network_row(game, network, WHITE, side, type, square),
                          network->width);
                text_printf(&m->body, "};\n");
            }
        }
    }
    text_printf(&m->body, "\n");
}

static void write_black_view(Module *m, const Network *network) {
    int bits = bits_for(m->game->square_count);
    const char *squares = NULL;
    for (int square = (1 << bits) - 1; square >= 0; square--) {
        int seen =
            square < m->game->square_count ? reflect(m->game, network->black_view, square) : 0;
        squares = module_join(m, squares, ", ", module_format(m, "8'd%d", seen));
    }
    module_statement(m, "// Black sees the sides swapped, and each square as this one.");
    module_statement(m, "localparam [8*%d-1:0] SEEN = {%s};", 1 << bits, squares);
    text_printf(&m->body,
                "  function [`CM_ENTRY_BITS-1:0] for_black(input [`CM_ENTRY_BITS-1:0] entry);\n"
                "    for_black = {\n"
                "      entry[`CM_ENTRY_BITS-1-:`CM_TYPE_BITS],\n"
                "      !entry[`CM_SQUARE_BITS],\n"
                "      SEEN[{entry[`CM_SQUARE], 3'd0}+:`CM_SQUARE_BITS]\n"
                "    };\n"
                "  endfunction\n\n");
}

static void write_port(Module *m, const char *name, bool used) {
    if (used)
        module_statement(m, "always @(posedge clk_i) %s_o <= {%s, %s};", name,
                         row_at(m, module_format(m, "for_black(%s_i)", name)),
                         row_at(m, module_format(m, "%s_i", name)));
    else
        module_statement(m, "always @(posedge clk_i) %s_o <= 0;\nwire unused_%s = &{1'b0, %s_i};",
                         name, name, name);
}

static void write_hands(Module *m, const Network *network) {
    const Game *game = m->game;
    text_printf(&m->body, "\n  function [ROW-1:0] in_hand(input [`CM_TYPE_BITS:0] piece);\n"
                          "    case (piece)\n");
    for (int type = 1; type <= game->type_count; type++) {
        for (int side = WHITE; side < SIDES && hand_counter_bits(game, type); side++) {
            text_printf(&m->body, "      {%s, 1'b%d}: in_hand = {", module_type(m, type), side);
            write_row(&m->body, network_row(game, network, WHITE, side, type, game->square_count),
                      network->width);
            text_printf(&m->body, "};\n");
        }
    }
    text_printf(&m->body, "      default: in_hand = 0;\n"
                          "    endcase\n"
                          "  endfunction\n\n"
                          "  assign hand_o = {in_hand({hand_i[`CM_TYPE_BITS:1], !hand_i[0]}), "
                          "in_hand(hand_i)};\n");
}

void emit_network(const Design *design, FileSet *files) {
    const Network *network = design_network(design);
    write_constants(design, network, files);

    Module module = module_begin(design), *m = &module;
    bool moves = m->game->move_rule_count > 0 || area_spreads(&m->game->area);
    write_memory(m, network);
    write_black_view(m, network);
    write_port(m, "added", moves);
    write_port(m, "removed", moves);
    write_port(m, "third", !moves || has_captures(m->game) || m->game->castle_count);
    write_hands(m, network);
    int top = SIDES * 8 * network->width - 1;
    module_end(
        m, files, "cm_network_rows",
        "// What each piece on each square adds to each unit of the network, a signed byte.\n"
        "// An output has White's view of an entry in its low half, and Black's above. Those\n"
        "// of the board take a cycle.\n",
        module_format(m,
                      "input  wire                      clk_i\n"
                      "input  wire [`CM_ENTRY_BITS-1:0] added_i\n"
                      "input  wire [`CM_ENTRY_BITS-1:0] removed_i\n"
                      "input  wire [`CM_ENTRY_BITS-1:0] third_i\n"
                      "input  wire [   `CM_TYPE_BITS:0] hand_i\n"
                      "output reg  [%16d:0] added_o\n"
                      "output reg  [%16d:0] removed_o\n"
                      "output reg  [%16d:0] third_o\n"
                      "output wire [%16d:0] hand_o\n",
                      top, top, top, top));
}
