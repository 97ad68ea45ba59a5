// The ports of both move generators, cm_movegen and cm_table_movegen. Each judges a new position,
// then offers its moves one at a time. It runs ahead of the search, which may break in with unmake
// at any time.

input wire           clk_i,
input wire           clear_i,
input wire [`CM_PLY] ply_i,

// The position. While it is busy, nothing moves here.
input  wire                busy_i,
input  wire [     `CM_SET] white_i,
input  wire [     `CM_SET] black_i,
input  wire [  `CM_PLANES] planes_i,
input  wire [ `CM_BY_TYPE] by_type_i,
`ifdef CM_TABLE_MOVEGEN
output wire [  `CM_SQUARE] look_o,     // these three as in cm_table_board
output wire [    `CM_VIEW] view_o,
input  wire [        15:0] members_i,
`endif
input  wire [    `CM_TYPE] to_type_i,  // what stands on move_o's target, or on the last look_o
input  wire                to_black_i,
input  wire [`CM_TYPE_SET] hand_i,     // of the side to move
input  wire                side_i,
input  wire [  `CM_RIGHTS] rights_i,
input  wire                passant_i,
input  wire [  `CM_SQUARE] passant_square_i,
`ifdef CM_WITH_PASSES
input  wire [         1:0] passes_i,
`endif
`ifdef CM_WITH_RUNS
input  wire [     `CM_RUN] run_i,
`endif
`ifdef CM_WITH_PAIRS
input  wire [`CM_HAND_BITS-1:0] counts_i,  // of the side to move's hand
`endif
`ifdef CM_WITH_LAPSE
output wire                must_drop_o,  // if it can
`endif
`ifdef CM_WITH_HOT_SQUARES
input  wire [     `CM_SET] hot_i,  // a new position's quiet moves go there first
`endif
output wire                checked_o,  // the move just made gives check

`ifdef CM_WITH_TURNS
// Turns of several steps: see cm_turn.
input  wire [  `CM_STEP] step_i,
input  wire [`CM_SQUARE] step_square_i,
output wire              deciding_o,
output wire [  `CM_STEP] next_step_o,
output wire [`CM_SQUARE] next_square_o,
output wire [`CM_SQUARE] jumped_square_o,  // of the move in hand
output wire              can_jump_o,       // part of the judgement

`endif
// Orders from the search, one at a time.
input wire restart_i,  // judge this position again, and begin its moves anew
input wire make_i,
input wire skip_i,
input wire unmake_i,

// Offer moves out of turn, until one is made or refused_o is high: the null move, or moves to the
// proposed target, among which is the proposed move if it is possible. A proposal may come only
// before any move of the present phase is made or skipped.
input wire               propose_i,
input wire [`CM_FROM_TO] proposed_i,  // a drop's two squares are the same
input wire               propose_null_move_i,

// The judgement. All but the first three hold only until a move is made.
output wire judged_o,
output wire in_check_o,
output wire can_passant_o,
output wire illegal_o,
output wire must_escape_o,  // the last move was legal only if there is a legal reply
output wire stuck_o,        // no target at all
output wire can_recapture_o,  // the last move's target is a target now; with cells only

// A look ahead: no coming capture takes more than victim_o, or none of the moves left captures.
output wire capture_next_o,
output wire quiet_next_o,

// The move in hand.
output wire              offer_o,
output wire              refused_o,
output wire              exhausted_o,
output wire [  `CM_MOVE] move_o,
output wire [  `CM_KIND] kind_o,
output wire [  `CM_TYPE] mover_o,
output wire [  `CM_TYPE] victim_o,
output wire              capture_o,
output wire              alternative_o,  // not the first choice of what to place
output wire [`CM_SQUARE] king_to_o,
output wire [`CM_SQUARE] rook_to_o,

// The move that unmake would take back.
output wire [`CM_MOVE] last_move_o,
output wire            last_capture_o,

`ifdef CM_WATCHED
output wire [`CM_SET] targets_o,
output wire [`CM_SET] aggressors_o,

`endif
output wire [3:0] state_o  // of cm_movegen_states.vh
