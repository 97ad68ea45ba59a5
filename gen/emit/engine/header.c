// cm_game.vh: the sizes, switches and small tables that the templates read.
#include <inttypes.h>
#include <stdlib.h>

#include "emit/engine/parts.h"
#include "emit/verilog/defines.h"
#include "emit/verilog/module.h"
#include "game/rule_table.h"
#include "plan/plan.h"
#include "spec/frame.h"
#include "spec/registers.h"

typedef int TypeColumn(const Design *design, int type);

static void heading(Module *m, const char *text) {
    text_printf(&m->body, "\n// %s\n", text);
}

static void define(Module *m, const char *name, const char *about, const char *value) {
    define_macro(&m->body, name, about, "%s", value);
}

// Negative values wrap.
static const char *sized(Module *m, int bits, int value) {
    return module_format(m, "%s%d'd%d", value < 0 ? "-" : "", bits, abs(value));
}

static void define_sized(Module *m, const char *name, const char *about, int bits, int value) {
    define(m, name, about, module_format(m, value < 0 ? "(%s)" : "%s", sized(m, bits, value)));
}

static void define_table(Module *m, const char *name, const char *about, int bits,
                         TypeColumn *column) {
    enum { PER_LINE = 8 };
    int slots = 1 << bits_for(m->game->type_count + 1);
    const char *entries = NULL;
    for (int type = slots - 1; type >= 0; type--) {
        int value = type > EMPTY && type <= m->game->type_count ? column(m->design, type) : 0;
        const char *separator = type % PER_LINE == PER_LINE - 1 ? ", \\\n    " : ", ";
        entries = module_join(m, entries, separator, sized(m, bits, value));
    }
    define(m, name, about, module_format(m, "{%s}", entries));
}

static int order_column(const Design *design, int rank) {
    return design->game->order[rank];
}

static int captured_as_column(const Design *design, int type) {
    return design->game->types[type].captured_as;
}

static int held_as_column(const Design *design, int type) {
    return held_type(design->game, type);
}

static int hand_width_column(const Design *design, int type) {
    return hand_counter_bits(design->game, type);
}

static int hand_endgame_column(const Design *design, int type) {
    return design_hand_weight(design, type).endgame;
}

static int hand_swing_column(const Design *design, int type) {
    return design_hand_weight(design, type).swing;
}

static int phase_column(const Design *design, int type) {
    return design->game->weights.phase[type];
}

static void write_sizes(Module *m) {
    const Game *game = m->game;
    int hand_bits = 0, rays = check_ray_count(m->design);
    for (int type = 1; type <= game->type_count; type++)
        hand_bits += hand_counter_bits(game, type);

    heading(m, "Sizes");
    define_number(&m->body, "SQUARES", "on the board, holes included", game->square_count);
    define_number(&m->body, "SQUARE_BITS", "of a square's number", bits_for(game->square_count));
    define_number(&m->body, "TYPES", "of piece, promoted ones included", game->type_count);
    define_number(&m->body, "TYPE_BITS", "of a type's number", bits_for(game->type_count + 1));
    define_number(&m->body, "RAY_COUNT", "directions in which a slide can check; at least 1",
                  rays ? rays : 1);
    define_number(&m->body, "RIGHT_BITS", "castling rights; at least 1",
                  game->right_count ? game->right_count : 1);
    define_number(&m->body, "HAND_BITS", "of all the counters of one hand; at least 1",
                  hand_bits ? hand_bits : 1);
    define_number(
        &m->body, "JOURNAL_BITS", "2^this transfers of pieces can be undone",
        game->gating.stand_in || game->castle_count || has_en_passant(game) || has_jumps(game) ? 8
                                                                                               : 6);
    define_number(&m->body, "SCORE_BITS", "of a score, with its sign",
                  design_score_bits(m->design));
    define_number(&m->body, "COUNTER_BITS", "of the counts of nodes and cycles",
                  m->design->counter_bits);
    define_number(&m->body, "KEY_BITS", "of a position's Zobrist key", KEY_BITS);
    define_number(&m->body, "CORES", "searches on this chip", design_cores(m->design));
    define_number(&m->body, "HASH_BITS",
                  "the hash table has 2^this entries on the chip; 0 for none",
                  m->design->hash_index_bits);
    define_number(&m->body, "FILTER_BITS", "the filter for repetitions has 2^this entries",
                  m->design->small ? 12 : 14);
    define_number(&m->body, "PV_BITS", "the principal variation has up to 2^this plies",
                  bits_for(m->design->pv_plies));
    define_number(&m->body, "PROTOCOL_VERSION", "of the registers and the link", PROTOCOL_VERSION);
    define(m, "RULES_HASH", "lets a host check that it plays by the same rules",
           module_format(m, "32'h%08" PRIx32, game->rules_hash));
}

static void write_modules(Module *m) {
    const Design *design = m->design;
    const Game *game = m->game;
    Text *text = &m->body;
    heading(m, "The optional modules that this design has. It holds no files for the others.");
    define_switch(text, "WITH_MOVES", "those that find moves on the board", game->move_rule_count);
    define_switch(text, "WITH_CASTLES", "cm_castles", game->castle_count);
    define_switch(text, "WITH_DROPS", "cm_drops", droppable_types(game));
    define_switch(text, "WITH_PASSES", "cm_passes", has_passes(game));
    define_switch(text, "WITH_PROMOTIONS", "cm_promotions", has_promotions(game));
    define_switch(text, "WITH_ENDINGS", "cm_endings", has_endings(design));
    define_switch(text, "WITH_MATERIAL", "cm_material", counts_material(game));
    define_switch(text, "WITH_JOINING", "cm_joining", game->joining.types);
    define_switch(text, "WITH_PSEUDO_ROYALS", "cm_pseudo_royals", game->pseudo_royals.types);
    define_switch(text, "WITH_LAST_MOVE", "cm_last_move", game->last_move_draws);
    define_switch(text, "WITH_FEATURES", "cm_features", design_feature_count(design));
    define_switch(text, "WITH_NETWORK", "cm_network", design_network(design));
    define_switch(text, "WITH_KEY", "cm_key", design_has_key(design));
    define_switch(text, "WITH_REPETITION", "cm_repetition", design_finds_repetitions(design));
    define_switch(text, "WITH_HASH", "a hash table, and cm_probe", design->hash_index_bits);
    define_switch(text, "WITH_SPRAM", "cm_hash_spram, for that table", design->hash_in_spram);
    define_switch(text, "SEVERAL_CORES", "cm_helpers", design->helper_cores);
    define_switch(text, "HASH_IN_DRAM", "a second tier of the table", design->dram.index_bits);
    if (design->dram.index_bits)
        text_printf(text, "`include \"cm_dram.vh\"\n");
}

static void write_pieces(Module *m) {
    const Game *game = m->game;
    int type_bits = bits_for(game->type_count + 1);
    TypeSet unlimited = 0, moving = 0;
    for (int i = 0; i < game->move_rule_count; i++)
        moving |= type_bit(game->move_rules[i].type);
    heading(m, "Piece types");
    define_sized(m, "PIECE_EMPTY", "no piece", type_bits, EMPTY);
    for (int type = 1; type <= game->type_count; type++) {
        const PieceType *piece = &game->types[type];
        define(m, module_format(m, "PIECE_%s", module_upper(m, piece->name)),
               module_format(m, "%s in a FEN; %s", piece->symbol, piece->origin),
               sized(m, type_bits, type));
        unlimited |= piece->hand_unlimited ? type_bit(type) : 0;
    }
    bool sole = m->design->sole_types || game->type_count == 1;
    define_flag(&m->body, "SOLE_TYPES", "each side has one type, so a cell holds only the side",
                sole);
    define(m, "WHITE_TYPE", "White's, if so",
           module_type(m, m->design->sole_types ? sole_type(game, WHITE) : sole));
    define(m, "BLACK_TYPE", "Black's",
           module_type(m, m->design->sole_types ? sole_type(game, BLACK) : sole));

    heading(m, "Sets of types, a bit each, and tables by type, with the highest first");
    define(m, "ROYAL", "may not be left in check", module_type_set(m, game->royal));
    if (game->pseudo_royals.types) {
        const PseudoRoyals *pseudo = &game->pseudo_royals;
        define(m, "PSEUDO_ROYAL", "of those, while few", module_type_set(m, pseudo->types));
        define(m, "PSEUDO_RAISED", "of these, what a pawn becomes",
               module_type_set(m, pseudo->raised));
        define_flag(&m->body, "DUPLE_CHECK", "they may not all be attacked", pseudo->duple);
    }
    define(m, "ROYAL_VICTIM", "stands for all of those",
           module_type(m, game->royal ? __builtin_ctzll(game->royal) : EMPTY));
    define(m, "MOVING_TYPES", "have moves on the board", module_type_set(m, moving));
    define(m, "UNLIMITED", "are always in hand", module_type_set(m, unlimited));
    define(m, "DROP_MATE_BANNED", "may not be dropped to give mate",
           module_type_set(m, game->drop_mate_banned));
    define_table(m, "CAPTURED_AS", "the type that a captor takes in hand", 8, captured_as_column);
    define_table(m, "HAND_WIDTHS", "the bits that count a type in hand", 32, hand_width_column);

    if (game->right_count)
        heading(m, "Castling rights");
    for (int i = 0; i < game->right_count; i++)
        text_printf(&m->body, "//   bit %d: %s, %s the piece on %s\n", i,
                    side_name(game->rights[i].side),
                    game->rights[i].use == RIGHT_TO_CASTLE ? "with" : "for the first move of",
                    module_square_name(m, game->rights[i].rook_square));
}

static void write_rules(Module *m) {
    const Game *game = m->game;
    int square_bits = bits_for(game->square_count);
    PromotionSurvey promotion_rules = survey_promotions(game);
    bool draws_by_rule = design_has(m->design, SEARCH_REPETITION);

    heading(m, "Rules. One that is off costs no logic.");
    define_flag(&m->body, "HAS_MOVES", "pieces move on the board", game->move_rule_count);
    define_flag(&m->body, "HAS_CAPTURES", "some can capture", has_captures(game));
    define_flag(&m->body, "ONLY_CAPTURES", "every move captures, so there is no quiescence search",
                only_captures(game));
    define_flag(&m->body, "HAS_DROPS", "pieces are dropped from a hand", droppable_types(game));
    define_flag(&m->body, "HAS_CASTLING", "a king can castle", game->castle_count);
    define_flag(&m->body, "HAS_PASSANT", "a double step can be captured en passant",
                has_en_passant(game));
    define_flag(&m->body, "HAS_CHOICES", "some move or drop has a choice of what to place",
                has_choices(game));
    define_macro(&m->body, "ONLY_DROP",
                 "if each move drops the same type, the set of that; or else none", "%s",
                 module_type_set(m, only_drop(game)));
    define_flag(&m->body, "LANDING_CAN_FAIL", "the rules of promotion forbid some moves",
                promotion_rules.can_fail);
    define_flag(&m->body, "MUST_CAPTURE", "a side that can capture must", game->must_capture);
    define_flag(&m->body, "CHECKS_BANNED", "no move may give check", game->checks_banned);
    define_flag(&m->body, "DROP_CHECKS_BANNED", "no drop may give check", game->drop_checks_banned);
    define_flag(&m->body, "PERPETUAL_LOSES", "repeating a position by checks loses",
                game->perpetual_check_loses);
    define_flag(&m->body, "STUCK_IS_FINAL", "a position with no target is sure to be stalemate",
                stuck_is_final(game));
    define_flag(&m->body, "STUCK_WINS", "a side can win by having no move", stuck_can_win(game));
    define_flag(&m->body, "REPETITION", "the search finds repetitions",
                draws_by_rule && game->repetition_count);
    define_sized(m, "CLOCK_LIMIT", "plies without progress that draw; 0 for no limit", 8,
                 draws_by_rule ? game->move_clock_plies : 0);
    define_sized(m, "WHITE_FORWARD", "what half of White's double step adds to a square",
                 square_bits, game->double_steps[WHITE].forward);
    define_sized(m, "BLACK_FORWARD", "the same for Black", square_bits,
                 game->double_steps[BLACK].forward);
    define(m, "CHECKMATE", "the result for the side that is mated", result_macro(game->checkmate));
    define(m, "STALEMATE", "for the side that has no move", result_macro(game->stalemate));
    define(m, "WHITE_REPETITION", "for White, to move in a repeated position",
           result_macro(game->repetition[WHITE]));
    define(m, "BLACK_REPETITION", "the same for Black", result_macro(game->repetition[BLACK]));
}

static void write_passes(Module *m) {
    const Game *game = m->game;
    int square_bits = bits_for(game->square_count), passers = 0, stuck_passers = 0;
    for (int side = WHITE; side < SIDES; side++) {
        passers |= (game->passing[side] != PASS_NEVER) << side;
        stuck_passers |= (game->passing[side] == PASS_IF_STUCK) << side;
    }
    heading(m, "Passing");
    define_flag(&m->body, "HAS_PASSES", "a turn may be a pass", passers);
    define_sized(m, "PASSERS", "the sides that may pass, a bit each", SIDES, passers);
    define_sized(m, "STUCK_PASSERS", "those that may only if they have no other move", SIDES,
                 stuck_passers);
    define_flag(&m->body, "PASS_NEEDS_REPLY", "some other move must be able to follow a pass",
                game->pass_needs_reply);
    define(m, "PASS_SQUARES", "a pass's {from, to}, which no other move has",
           module_format(m, "{%s, %s}", sized(m, square_bits, game->pass_from),
                         sized(m, square_bits, game->pass_to)));
    define_sized(m, "PASS_TYPE", "what it is said to place", bits_for(game->type_count + 1),
                 PASS_TYPE);
    define_switch(&m->body, "WITH_BIKJANG", "cm_bikjang: kings that face must be parted",
                  game->bikjang);
}

static void write_walls(Module *m) {
    const Game *game = m->game;
    Text *text = &m->body;
    heading(m, "Walls");
    define_flag(text, "HAS_WALLS", "the last type is the wall, which is nobody's", game->wall);
    define(m, "WALL", "that type, if so", module_type(m, game->wall));
    define_flag(text, "ARROWS", "a wall goes where the piece could move next",
                game->walling == WALLING_ARROW);
    define_flag(text, "DUCK", "there is one wall, which moves", game->walling == WALLING_DUCK);
    define_switch(text, "WITH_WALLING", "cm_walling: a turn ends with a wall", game->walling);
    if (!game->walling)
        return;
    define_flag(text, "TRAILS", "it goes where the piece was", game->walling == WALLING_PAST);
    define_flag(text, "EDGE_WALLS", "it goes on the rim or beside a wall",
                game->walling == WALLING_EDGE);
    define_flag(text, "WALL_OR_MOVE", "it follows a pass, and no other move", game->wall_or_move);
    define(m, "RIM", "the board's outer squares", module_set(m, rim_squares(game)));
    define_number(text, "RANK_STEP", "what a step north adds to a square", game->files);
    define(m, "WHITE_WALLING", "where White may put one",
           module_set(m, game->walling_regions[WHITE]));
    define(m, "BLACK_WALLING", "and Black", module_set(m, game->walling_regions[BLACK]));
}

static void write_turns(Module *m) {
    const Game *game = m->game;
    Text *text = &m->body;
    heading(m, "Turns of several steps");
    define_switch(text, "WITH_TURNS", "cm_turn", game->later_steps || has_jumps(game));
    define_switch(text, "WITH_JUMPS", "cm_chain and cm_jumps", has_jumps(game));
    define_switch(text, "WITH_LONGEST", "cm_longest", game->jumping.longest);
    define_switch(text, "WITH_MILLS", "cm_mills", game_has_step(game, STEP_REMOVE));
    define_switch(text, "WITH_CONTACT", "cm_contact", !squares_empty(game->contact_squares));
    define_switch(text, "WITH_FLYING", "cm_flying", game->flying_count);
    if (game->flying_count) {
        define_number(text, "FLYING_COUNT", "a side flies with so few pieces", game->flying_count);
        define(m, "FLYING_SQUARES", "where to", module_set(m, game->squares));
    }
    define_flag(text, "HAS_JUMPS", "pieces capture by jumping", has_jumps(game));
    define_flag(text, "CAPTURED_STAY", "what a chain takes is in its way until the turn ends",
                game->jumping.captured_stay);
    define_flag(text, "ONLY_JUMPS_CAPTURE", "no piece captures by moving onto its victim",
                has_jumps(game) && !captures_by_moving(game));
#define DEFINE_STEP(name, about) define_sized(m, "STEP_" #name, about, 3, STEP_##name);
    TURN_STEPS(DEFINE_STEP)
    define_sized(m, "LATER_STEPS", "a bit for each of those that may follow the first", 8,
                 (int)game->later_steps);
    define(m, "REMOVAL_TYPE", "what a removal is said to place", module_type(m, REMOVAL_TYPE));
    define_sized(m, "LAST_PLY", "from here on the stacks have no room for another turn", 6,
                 search_last_ply(game));
}

// For each side and number of a run, the distance between two of its squares.
static void define_run_table(Module *m, const char *name, const char *about, int from, int to) {
    const char *entries = NULL;
    for (int side = BLACK; side >= WHITE; side--)
        for (int number = MAX_RUNS; number >= 0; number--) {
            int step = m->game->double_steps[side].forward;
            PassantRun run = number
                                 ? m->game->runs[side][number - 1]
                                 : (PassantRun){.shift = 2 * step, .first = step, .second = step};
            const int squares[] = {0, run.first, run.second, run.shift};
            entries = module_join(m, entries, number == MAX_RUNS ? ", \\\n    " : ", ",
                                  sized(m, 8, squares[to] - squares[from]));
        }
    define(m, name, about, module_format(m, "{%s}", entries));
}

static void write_rare_rules(Module *m) {
    enum { ORIGIN, FIRST, SECOND, END };
    const Game *game = m->game;
    Text *text = &m->body;
    heading(m, "Rarer rules, and their modules");
    define_flag(text, "HAS_GATING", "a piece may enter behind one that moves",
                game->gating.stand_in);
    define_number(text, "WING_BITS", "of the number of a way to castle",
                  game->gating.stand_in ? 2 : 1);
    define(m, "GATES", "where it may", module_set(m, game->gating.squares));
    define(m, "GATING_STAND_IN", "a move places this to bring in its mover's type",
           module_type(m, game->gating.stand_in));
    define_flag(text, "HAS_RUNS", "en passant also follows other moves than a double step",
                has_runs(game));
    define_flag(text, "PASSANT_STAYS", "it does not promote, where other captures do",
                game->en_passant_stays);
    define_flag(text, "DROPS_LAPSE", "a side that has no legal drop need not drop",
                game->must_drop_lapses);
    define_flag(text, "PROMOTES_IN_PLACE", "a pawn may, as a move of its own",
                game->promotion_move.pawn);
    define(m, "PROMOTED_IN_PLACE", "to this", module_type(m, game->promotion_move.becomes));
    define_flag(text, "CLOCK_IGNORES_TURNING", "turning a piece over is no progress",
                game->clock_ignores_turning);
    define_switch(text, "WITH_GATING", "cm_gating", game->gating.stand_in);
    define_switch(text, "WITH_RIGHTS", "cm_rights", rights_vary(game));
    define_switch(text, "WITH_SPECIAL_MOVES", "cm_special_moves", has_special_moves(game));
    define_switch(text, "WITH_STANDING_KING", "cm_standing_king", game->checked_king_stays);
    define_switch(text, "WITH_LAPSE", "cm_legal_drop", game->must_drop_lapses);
    define_switch(text, "WITH_PAIRS", "cm_drops counts bishops", game->paired_type);
    define_switch(text, "WITH_FACES", "a piece may be dropped promoted",
                  game_rules(game) & RULE(PROMOTED_DROPS));
    define_switch(text, "WITH_RUNS", "the tables of runs", has_runs(game));
    if (game_rules(game) & RULE(PROMOTED_DROPS))
        define_table(m, "HELD_AS", "the type that a drop takes from the hand", 8, held_as_column);
    if (!has_runs(game))
        return;
    define_run_table(m, "RUN_FIRSTS", "by {side, run}: from the origin to the first square passed",
                     ORIGIN, FIRST);
    define_run_table(m, "RUN_SECONDS", "from that to the second, or 0", FIRST, SECOND);
    define_run_table(m, "RUN_ENDS", "from the first to the piece", FIRST, END);
}

static void write_search(Module *m) {
    const Design *design = m->design;
    int score_bits = design_score_bits(design);

    heading(m, "The search");
    unsigned dead = design_sees_dead(design) ? FEATURE_DEAD_POSITIONS : 0;
    define(m, "FEATURES", "the parts of the search, as the FEATURES register shows them",
           module_format(m, "16'h%04x", features_of(design->search_parts) | dead));
    define(m, "MORE_FEATURES", "the parts for which that has no room",
           module_format(m, "32'h%08x", more_features_of(design->search_parts)));
    define_flag(&m->body, "SMALL", "spend cycles to save logic", design->small);
    define_flag(&m->body, "READOUT", "registers show the position", design->has_readout);
    define_flag(&m->body, "CHECK_LINES", "evasions are narrowed to the line of the check",
                uses_check_lines(design));
    define_number(&m->body, "KNOWN_WIN", "the score of a win at no known distance",
                  SCORE_KNOWN_WIN);

    heading(m, "Move order");
    define_table(m, "ORDER", "the types from dearest to cheapest", 8, order_column);
    define(m, "WHITE_FOCUS", "White's quiet moves to these squares come first",
           module_set(m, m->game->focus[WHITE]));
    define(m, "BLACK_FOCUS", "Black's", module_set(m, m->game->focus[BLACK]));

    heading(m, "Weights by type");
    define_table(m, "VALUES", "what capturing one gains, for pruning", 16, design_capture_value);
    define_table(m, "HAND_ENDGAME", "what one in hand is worth in the endgame", 16,
                 hand_endgame_column);
    define_table(m, "HAND_SWING", "what the opening adds to that", 16, hand_swing_column);
    define_table(m, "PHASES", "how much one on the board counts towards the opening", 16,
                 phase_column);
    define_sized(m, "TEMPO", "what having the move is worth", score_bits, m->game->weights.tempo);
}

void emit_game_header(const Design *design, FileSet *files) {
    Module module = module_begin(design);
    write_sizes(&module);
    write_modules(&module);
    write_pieces(&module);
    write_rules(&module);
    write_rare_rules(&module);
    write_area_parameters(&module);
    write_passes(&module);
    write_walls(&module);
    write_turns(&module);
    write_search(&module);
    if (design->table_movegen)
        text_printf(&module.body, "\n`include \"cm_preset.vh\"\n");
    text_printf(files_add(files, "rtl/cm_game.vh"),
                "// The parameters of this game and this engine.\n"
                "`ifndef CM_GAME_VH\n`define CM_GAME_VH\n%s\n`include \"cm_state_fields.vh\"\n"
                "`include \"cm_search.vh\"\n`include "
                "\"cm_codes.vh\"\n`endif\n",
                text_string(&module.body));
    module_free(&module);
}
