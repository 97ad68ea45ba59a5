#include "emit/engine/table_movegen.h"

#include "base/memory.h"
#include "emit/engine/sights.h"
#include "emit/verilog/defines.h"
#include "emit/verilog/module.h"
#include "plan/preset.h"

static const char *const LIST_NAMES[LISTS] = {"survey", "moves", "captures", "sights"};
static const char *const LIST_REMARKS[LISTS] = {"the rows that a survey of the position walks",
                                                "those of all its moves", "those of its captures",
                                                "those that look from a royal piece for attackers"};

static int step_bits(const Preset *preset) {
    int most = 1;
    for (const Manner *m = preset->manners; m < preset->manners + preset->manner_count; m++)
        if (m->approach + m->range > most) // one of them is 0
            most = m->approach + m->range;
    return bits_for(most + 1);
}

// ---- cm_preset.vh

static void define(Module *m, const char *name, const char *value, const char *remark) {
    define_macro(&m->body, name, remark, "%s", value);
}

static void define_range(Module *m, const char *name, int bits, const char *remark) {
    define(m, name, module_format(m, "%d:0", bits - 1), remark);
}

// The rules give each side and wing one pair of squares to castle to.
static const char *castling_squares(Module *m, bool of_rook) {
    int squares[SIDES * WINGS] = {0};
    for (const Castle *c = m->game->castles; c < m->game->castles + m->game->castle_count; c++)
        squares[c->side * WINGS + c->wing] = of_rook ? c->rook_to : c->king_to;
    const char *list = NULL;
    for (int i = COUNT_OF(squares) - 1; i >= 0; i--)
        list = module_join(m, list, ", ", module_square(m, squares[i]));
    return module_format(m, "{%s}", list);
}

static void emit_header(const Design *design, const Preset *preset, FileSet *files) {
    Module module = module_begin(design), *m = &module;
    const Game *game = design->game;
    define_range(m, "ROW", bits_for(preset->row_count), "a row's number");
    define_range(m, "HEAD", bits_for(preset_head(game, LISTS, WHITE, EMPTY)),
                 "a list's first row: {list, side, type}");
    define_range(m, "LINK", bits_for(preset->direction_count), "a direction's");
    define_range(m, "MANNER", bits_for(preset->manner_count), "a manner's: see cm_manners");
    define_range(m, "STEPS", step_bits(preset), "a count of steps");
    define_range(m, "LIST", bits_for(LISTS), "which of a piece's lists");
    for (int list = 0; list < LISTS; list++)
        define(m, module_format(m, "LIST_%s", module_upper(m, LIST_NAMES[list])),
               module_format(m, "%d'd%d", bits_for(LISTS), list), LIST_REMARKS[list]);
    text_printf(&m->body, "\n");
    define_range(m, "VIEW", 2, "what cm_table_board shows of a square");
    define(m, "VIEW_PIECE", "2'd0", "its piece");
    define(m, "VIEW_WHITE", "2'd1", "White's pieces near it");
    define(m, "VIEW_BLACK", "2'd2", "Black's");
    define(m, "VIEW_ROYALS", "2'd3", "the royal ones");
    text_printf(&m->body, "\n");
    define(m, "KING_TO", castling_squares(m, false), "where a castling king goes, by {side, wing}");
    define(m, "ROOK_TO", castling_squares(m, true), "where the rook goes");
    define(m, "DOUBLE_STEPPERS",
           module_type_set(m, game->double_steps[WHITE].types | game->double_steps[BLACK].types),
           "the types that have a double step");
    define(m, "KEY_DIGITS", module_format(m, "%d", KEY_BITS / KEY_DIGIT_BITS),
           "the key changes by one digit a cycle");
    text_printf(files_add(files, "rtl/cm_preset.vh"),
                "// The sizes and constants of the table move generator.\n"
                "`ifndef CM_PRESET_VH\n`define CM_PRESET_VH\n\n// This design has it in place of "
                "the cell array.\n`define CM_TABLE_MOVEGEN\n\n%s\n`endif\n",
                text_string(&m->body));
    module_free(m);
}

// ---- cm_preset.v

static const char *direction_constant(Module *m, const Direction *direction) {
    return module_upper(m, module_format(m, "go_%s", direction->name));
}

static void write_direction(Module *m, const Direction *direction, int number) {
    const Game *game = m->game;
    const char *name = direction_constant(m, direction);
    int bits = bits_for(game->square_count) + 1;
    text_printf(&m->constants, "  localparam [`CM_LINK] %s = %d;\n", name, number);
    module_statement(m, "  set_link(%s, {", name);
    for (int rank = game->ranks - 1; rank >= 0; rank--) {
        const char *row = NULL;
        for (int file = game->files - 1; file >= 0; file--) {
            int to = direction->to[rank * game->files + file];
            const char *entry = to == NO_SQUARE ? "OFF" : module_format(m, "%d'd%d", bits, to);
            row = module_join(m, row, ", ", module_format(m, "%5s", entry));
        }
        module_statement(m, "    %s%s", row, rank ? "," : "");
    }
    module_statement(m, "  });");
}

static const char *head_remark(Module *m, int index) {
    for (ListKind list = 0; list < LISTS; list++)
        for (int side = WHITE; side < SIDES; side++)
            for (int type = EMPTY; type <= m->game->type_count; type++)
                if (preset_head(m->game, list, side, type) == index &&
                    (type == EMPTY) == (list == LIST_SIGHTS))
                    return module_format(m, "  // %s of %s %s", LIST_NAMES[list],
                                         side == WHITE ? "White's" : "Black's",
                                         type ? module_type_origins(m, type_bit(type)) : "royals");
    return "";
}

static void write_rows(Module *m, const Preset *preset) {
    for (int i = 0; i < preset->row_count; i++) {
        const Row *row = &preset->rows[i];
        const char *direction = row->manner
                                    ? direction_constant(m, &preset->directions[row->direction])
                                    : module_format(m, "%d'd0", bits_for(preset->direction_count));
        if (row->used)
            text_printf(&m->body, "    rows[%d] = {%s, %d'd%d, %d'd%d};%s\n", i, direction,
                        bits_for(preset->manner_count), row->manner, bits_for(preset->row_count),
                        row->next, head_remark(m, i));
    }
}

static void emit_memories(const Design *design, const Preset *preset, FileSet *files) {
    Module module = module_begin(design), *m = &module;
    int direction_bits = bits_for(preset->direction_count),
        square_bits = bits_for(m->game->square_count);
    int directions = preset->direction_count > 1 ? preset->direction_count : 2;
    text_printf(&m->wires,
                "  (* rom_style = \"block\" *) reg [%d:0] rows[0:%d];\n"
                "  (* rom_style = \"block\" *) reg [%d:0] links[0:%d];\n",
                preset_row_bits(preset) - 1, preset->row_count - 1, square_bits,
                (directions << square_bits) - 1);
    module_statement(m, "reg off_q;");
    module_statement(m, "assign on_board_o = !off_q;\n");
    module_statement(m, "always @(posedge clk_i) begin");
    module_statement(m, "  if (read_row_i) {link_o, manner_o, next_row_o} <= rows[row_i];");
    module_statement(m, "  {off_q, to_o} <= links[{link_i, from_i}];");
    module_statement(m, "end\n");

    text_printf(&m->body,
                "  // Where a link leads from each square, the last square first.\n"
                "  localparam [%d:0] OFF = 1 << `CM_SQUARE_BITS;\n"
                "  task set_link(input [%d:0] link, input [%d*`CM_SQUARES-1:0] targets);\n"
                "    integer i;\n"
                "    for (i = 0; i < `CM_SQUARES; i = i + 1)\n"
                "      links[{link, i[`CM_SQUARE]}] = targets[%d*i+:%d];\n"
                "  endtask\n\n",
                square_bits, direction_bits - 1, square_bits + 1, square_bits + 1, square_bits + 1);
    module_statement(m, "initial begin");
    for (int i = 0; i < preset->direction_count; i++)
        write_direction(m, &preset->directions[i], i);
    if (!preset->direction_count)
        module_statement(m, "  set_link(0, {`CM_SQUARES{OFF}});");
    text_printf(&m->body, "\n    // Link, manner (see cm_manners) and next row.\n");
    write_rows(m, preset);
    module_statement(m, "end");
    module_end(
        m, files, "cm_preset",
        "// The preset move table. Each piece has lists of rows, and a row is one direction:\n"
        "// a link, and a manner of going along it. A next row of 0 ends a list. Both memories\n"
        "// answer in the next cycle.\n",
        "input  wire              clk_i\n"
        "input  wire              read_row_i\n"
        "input  wire [   `CM_ROW] row_i\n"
        "output reg  [   `CM_ROW] next_row_o\n"
        "output reg  [  `CM_LINK] link_o\n"
        "output reg  [`CM_MANNER] manner_o\n"
        "input  wire [  `CM_LINK] link_i\n"
        "input  wire [`CM_SQUARE] from_i\n"
        "output wire              on_board_o\n"
        "output reg  [`CM_SQUARE] to_o\n");
}

// ---- cm_manners.v

static const char *manner_remark(Module *m, const Manner *manner) {
    if (manner->gate)
        return "a gate";
    const char *how = manner->screens ? "hop" : manner->slides ? "slide" : "leap";
    if (!manner->sight)
        return module_format(m, "a %s", how);
    return module_format(m, "the sight of a %s by %s", how,
                         module_type_list(m, manner->targets, ", "));
}

static void set_if(Module *m, bool differs, const char *output, const char *value) {
    if (differs)
        module_statement(m, "      %s = %s;", output, value);
}

static void write_manner(Module *m, const Preset *preset, int number) {
    const Manner *manner = &preset->manners[number];
    const char *may_leave = module_square_in(m, "from_i", manner->from);
    const char *may_arrive = module_square_in(m, "to_i", manner->to);
    text_printf(&m->body, "      %d: begin  // %s\n", number, manner_remark(m, manner));
    set_if(m, may_leave, "may_leave_o", may_leave);
    set_if(m, may_arrive, "may_arrive_o", may_arrive);
    const char *targets = module_type_set(m, manner->targets);
    if (manner->near_targets)
        targets =
            module_format(m, "first_i ? %s : %s",
                          module_type_set(m, manner->targets | manner->near_targets), targets);
    set_if(m, manner->targets, "targets_o", targets);
    set_if(m, manner->screens, "screens_o", module_type_set(m, manner->screens));
    set_if(m, manner->approach, "approach_o", module_format(m, "%d", manner->approach));
    set_if(m, manner->range, "range_o", module_format(m, "%d", manner->range));
    set_if(m, manner->exact, "exact_o", "1'b1");
    set_if(m, manner->gate, "gate_o", "1'b1");
    set_if(m, manner->sight, "sight_o", "1'b1");
    set_if(m, manner->passant, "passant_o", "1'b1");
    module_statement(m, "    end");
}

static void emit_manners(const Design *design, const Preset *preset, FileSet *files) {
    Module module = module_begin(design), *m = &module;
    m->topic = "moves";
    const char *slides = NULL;
    for (int i = 0; i < preset->manner_count; i++)
        if (preset->manners[i].slides)
            slides = module_join(m, slides, " || ", module_format(m, "step_manner_i == %d", i));
    module_statement(m, "assign slides_o = %s;\n", slides ? slides : "1'b0");
    module_statement(m, "always @* begin");
    module_statement(m, "  {may_leave_o, may_arrive_o} = 2'b11;");
    module_statement(
        m,
        "  {targets_o, screens_o, approach_o, range_o, exact_o, gate_o, sight_o, passant_o} = 0;");
    module_statement(m, "  case (manner_i)");
    for (int i = 1; i < preset->manner_count; i++)
        write_manner(m, preset, i);
    module_statement(m, "    default: ;");
    module_statement(m, "  endcase");
    module_statement(m, "end");
    module_end(
        m, files, "cm_manners",
        "// The manners of going along a link. A hop approaches one of screens_o, and goes on "
        "beyond\n"
        "// it. approach_o and range_o limit the steps before and after that, unless they are 0.\n"
        "// An exact slide ends only at its full range. A gate only looks at a square that would\n"
        "// lame the next leap. A sight is an enemy's capture seen from its target, and its "
        "targets\n"
        "// are the attackers. Its first step may see more of them.\n",
        "input  wire [  `CM_MANNER] step_manner_i\n"
        "output wire                slides_o\n"
        "input  wire [  `CM_MANNER] manner_i\n"
        "input  wire                first_i\n"
        "input  wire [  `CM_SQUARE] from_i\n"
        "input  wire [  `CM_SQUARE] to_i\n"
        "output reg                 may_leave_o\n"
        "output reg                 may_arrive_o\n"
        "output reg  [`CM_TYPE_SET] targets_o\n"
        "output reg  [`CM_TYPE_SET] screens_o\n"
        "output reg  [   `CM_STEPS] approach_o\n"
        "output reg  [   `CM_STEPS] range_o\n"
        "output reg                 exact_o\n"
        "output reg                 gate_o\n"
        "output reg                 sight_o\n"
        "output reg                 passant_o\n");
}

void emit_preset(const Design *design, FileSet *files) {
    Preset preset = preset_make(design->game);
    emit_header(design, &preset, files);
    emit_memories(design, &preset, files);
    emit_manners(design, &preset, files);
    emit_sights(design, &preset, files);
    preset_free(&preset);
}
