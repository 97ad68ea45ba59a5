`default_nettype none
`include "cm_game.vh"
`include "cm_assert.vh"
`include "cm_movegen_frames.vh"

// The cell array at work: finding victims, finding aggressors, the arbiter, and the sets of squares
// that a position has yet to try. The sets go on a stack with each move.
module cm_array (
    input wire           clk_i,
    input wire [`CM_PLY] ply_i,
    input wire [    3:0] state_i,
    input wire           busy_i,

    input wire restart_i,
    input wire make_i,
    input wire skip_i,
    input wire unmake_i,
    input wire interrupted_i,  // by a proposal

    // The position, and cm_move_rules.
    input wire               side_i,
    input wire [    `CM_SET] white_i,
    input wire [    `CM_SET] black_i,
    input wire [ `CM_PLANES] planes_i,
    input wire [`CM_BY_TYPE] by_type_i,
    input wire [ `CM_SQUARE] passant_square_i,
    input wire [ `CM_SQUARE] second_passant_i,  // after a triple step
    input wire [    `CM_SET] castle_path_i,
    input wire [    `CM_SET] drop_targets_i,

    // cm_flying and cm_contact.
    input wire [`CM_SET] open_targets_i,   // any piece may go there
    input wire [`CM_SET] barred_movers_i,  // these may not go to asked_i

    // cm_turn.
    input wire           can_jump_i,
    input wire [`CM_SET] jump_targets_i,
    input wire [`CM_SET] jumpers_i,
    input  wire [`CM_SET] awake_i,    // only the pieces on these squares signal
    output wire [`CM_SET] reached_o,  // where to

    // The move in hand.
    input wire [`CM_SQUARE] from_i,
    input wire [`CM_SQUARE] to_i,
    input wire [  `CM_TYPE] victim_i,
    input wire              passant_i,
    input wire              jumping_i,
    input wire              dropping_i,
    input wire              in_turn_i,  // it came from the set of targets
    input wire              cannot_land_i,

    // cm_overlap.
    input wire [`CM_SQUARE] asked_i,
    input wire              lagging_i,  // a move is made, and the sets are still the parent's
    input wire              advancing_i,

`ifdef CM_WITH_HOT_SQUARES
    input wire [`CM_SET] hot_i,

`endif
`ifdef CM_WITH_SPECIAL_MOVES
    input wire [`CM_SET] special_senders_i,
    input wire [`CM_SET] special_movers_i,

`endif
`ifdef CM_WITH_STANDING_KING
    output wire [`CM_SET] checkers_o,  // in JUDGE

`endif
`ifdef CM_WITH_GATING
    output wire takes_royal_o,  // in REACH, at once

`endif
    input  wire [`CM_SQUARE] last_to_i,
    output wire              reaches_last_o,
    output wire              reaches_passant_o,
    output wire              attacked_o,         // in JUDGE, a royal; in GUARD, castling's path
    output wire              more_aggressors_o,  // than from_i
    output wire              mover_answers_o,    // from_i is an aggressor
    output wire              found_o,
    output wire              royal_found_o,
    output wire [  `CM_TYPE] found_type_o,
    output wire [`CM_SQUARE] found_square_o,
    output wire              has_following_o,    // if to_i is empty, the target that comes after it
    output wire [`CM_SQUARE] following_o,

`ifdef CM_WATCHED
    output wire [`CM_SET] targets_o,
    output wire [`CM_SET] aggressors_o,

`endif
    output wire [`CM_ARRAY_FRAME] frame_o,
    input  wire [`CM_ARRAY_FRAME] old_frame_i
);
  `include "cm_movegen_states.vh"
  localparam [`CM_SET] NO_SQUARES = 0, ALL_SQUARES = ~NO_SQUARES;

  reg [`CM_SET] targets_q, aggressors_q;
  reg [`CM_SET] permitted_q;  // in check, the targets that answer it for other pieces than royals
`ifdef CM_WITH_HOT_SQUARES
  reg [`CM_SET] hot_q;  // as they were when the position was new
`else
  wire [`CM_SET] hot_q = NO_SQUARES;
`endif
  reg royal_only_q;  // this target is not among them

  // ---- Steering. The longest paths start here, so each is a single bit of the state.

  // The forward signals are ours, or the enemy's while tracing checks.
  wire tracing = `CM_CHECK_LINES && state_i[1];
  // The backward signals leave asked_i if answering, and find our pieces. Otherwise they leave
  // castling's path if guarding, or else our royals, and find the enemy's.
  wire answering = state_i[3] || `CM_ROYAL == 0 && !`CM_HAS_CASTLING;
  wire guarding = `CM_HAS_CASTLING && state_i[2];
  // The arbiter reads the aggressors if picking, or else the targets.
  wire picking = `CM_HAS_MOVES && state_i[0];

  // ---- Find victim: the signals go forwards

  wire senders_side = side_i ^ tracing;
  wire [`CM_SET] senders = senders_side ? black_i : white_i;
  wire [`CM_SET] common_targets, royal_targets, passant_targets, royals;
  wire [`CM_RAYS] rays;
  wire [`CM_SET] walls = `CM_HAS_WALLS ? by_type_i[`CM_SLICE(`CM_TYPES)] : NO_SQUARES;
  assign reached_o = common_targets;
`ifdef CM_WITH_MOVES
  cm_find_victim find_victim (
`ifdef CM_WITH_SPECIAL_MOVES
      .special_i(special_senders_i),
`endif
      .side_i(senders_side),
      .own_i(senders & awake_i),
      .enemy_i(~(senders | by_type_i[`CM_SET] | walls)),
      .by_type_i(by_type_i),
      .common_o(common_targets),
      .royal_o(royal_targets),
      .passant_o(passant_targets),
      .royals_o(royals),
      .rays_o(rays)
  );
`else
  assign {common_targets, royal_targets, passant_targets, rays} = 0;
  assign royals = 0;  // nothing could attack them
  wire unused_without_senders = &{1'b0, senders, awake_i, walls, by_type_i};
`endif

  // ---- Find aggressor: they go backwards

  wire movers_side = side_i == answering;
  wire [`CM_SET] movers = movers_side ? black_i : white_i;
  wire [`CM_SET] exposed = answering ? NO_SQUARES : guarding ? castle_path_i : royals & ~movers;
  wire [`CM_SET] at_asked, answers, check_line;
  cm_decode target (.enable_i(answering), .square_i(asked_i), .set_o(at_asked));
`ifdef CM_WITH_MOVES
  cm_find_aggressor find_aggressor (
`ifdef CM_WITH_SPECIAL_MOVES
      .special_i(special_movers_i),
`endif
      .side_i(movers_side),
      .movers_i(movers),
      .by_type_i(by_type_i),
      .target_i(at_asked | exposed),
      .victim_i(answering ? victim_i : `CM_ROYAL_VICTIM),
      .passant_i(answering && passant_i),
      .rays_i(rays),
      .aggressors_o(answers),
      .line_o(check_line)
  );
`else
  assign {answers, check_line} = 0;
  wire unused_without_movers = &{1'b0, at_asked, exposed, victim_i, passant_i, rays};
`endif

  wire open_to_all = (open_targets_i & at_asked) != 0;
  wire [`CM_SET] able_movers = open_to_all ? movers : answers & ~barred_movers_i;

  // ---- The dearest victim, or the cheapest aggressor

  wire [`CM_SET] focus = side_i != lagging_i ? `CM_BLACK_FOCUS : `CM_WHITE_FOCUS;
  cm_arbiter arbiter (
      .planes_i(planes_i),
      .by_type_i(by_type_i),
      .candidates_i(picking ? aggressors_q : targets_q),
      .hot_i(hot_q),
      .focus_i(focus),
      .black_i(side_i == picking),
      .victims_i(!picking),
      .royal_only_i(picking && royal_only_q),
      .found_o(found_o),
      .royal_o(royal_found_o),
      .type_o(found_type_o),
      .square_o(found_square_o)
  );

  // ---- The sets

  wire [`CM_SET] used_target, used_aggressor;
  cm_decode use_target (.enable_i(in_turn_i), .square_i(to_i), .set_o(used_target));
  cm_decode use_aggressor (.enable_i(1'b1), .square_i(from_i), .set_o(used_aggressor));
  wire [`CM_SET] other_targets = targets_q & ~used_target;
  wire [`CM_SET] other_aggressors = aggressors_q & ~used_aggressor;

  cm_first_empty following (
      .set_i(other_targets), .hot_i(hot_q), .focus_i(focus),
      .found_o(has_following_o), .square_o(following_o)
  );

  // With overlap, a move changes these two sets as it is made, and they are pushed a cycle later.
  wire [`CM_SET] old_targets, old_aggressors, old_permitted, old_hot;
  cm_stack #(.WIDTH(3 * `CM_SQUARES)) untried_stack (
      .clk_i(clk_i), .level_i(ply_i - {5'd0, lagging_i}), .pop_i(unmake_i),
      .data_i({hot_q, `CM_OVERLAP ? {aggressors_q, targets_q} : {other_aggressors, other_targets}}),
      .top_o({old_hot, old_aggressors, old_targets})
  );
  cm_stack #(.WIDTH(`CM_SQUARES)) permitted_stack (
      .clk_i(clk_i), .level_i(ply_i), .pop_i(unmake_i),
      .data_i(permitted_q), .top_o(old_permitted)
  );
  assign frame_o = royal_only_q;

  wire acting = !busy_i;
  wire reaching = state_i == REACH || `CM_OVERLAP && state_i == PEEK;
  wire spent = skip_i || `CM_OVERLAP && make_i;  // the offer
  wire any_aggressor = aggressors_q != 0;

  // A target without aggressors is done with, unless a proposal breaks in.
  wire barren = state_i == PICK && !found_o && !interrupted_i;

  wire load_targets = reaching || acting && state_i == EVADE &&
      (`CM_CHECK_LINES || `CM_HAS_JUMPS || `CM_DROPS_LAPSE);
  wire load_jumps = can_jump_i && state_i == JUDGE;
  wire load_drops = `CM_DROP_PHASE && acting && state_i == DROPS;
  wire load_aggressors =
      reaching || acting && (state_i == ANSWER || state_i == CASTLE) || spent && advancing_i;

  always @(posedge clk_i) begin
    if (unmake_i) targets_q <= old_targets;
    else if (load_targets) targets_q <= common_targets & permitted_q | royal_targets | open_targets_i;
    else if (load_jumps) targets_q <= jump_targets_i;
    else if (load_drops) targets_q <= drop_targets_i & permitted_q;
    else if (spent || acting && barren) targets_q <= other_targets;

    if (!`CM_HAS_MOVES) aggressors_q <= NO_SQUARES;
    else if (unmake_i) aggressors_q <= old_aggressors;
    else if (load_aggressors) aggressors_q <= jumping_i ? jumpers_i : able_movers;
    else if (spent || acting && state_i == OFFER && cannot_land_i) aggressors_q <= other_aggressors;

    if (!`CM_CHECK_LINES || make_i || restart_i) permitted_q <= ALL_SQUARES;
    else if (unmake_i) permitted_q <= old_permitted;
    else if (state_i == JUDGE && any_aggressor) permitted_q <= check_line | aggressors_q;

    if (!`CM_CHECK_LINES) royal_only_q <= 1'b0;
    else if (unmake_i) royal_only_q <= old_frame_i;
    else if (acting && state_i == ANSWER) royal_only_q <= !passant_i && !permitted_q[to_i];
  end

`ifdef CM_WITH_HOT_SQUARES
  always @(posedge clk_i)
    if (unmake_i) hot_q <= old_hot;
    else if (reaching) hot_q <= hot_i;
`else
  wire unused_without_hot_squares = &{1'b0, old_hot};
`endif

  assign reaches_last_o = targets_q[last_to_i];
  assign reaches_passant_o =
      passant_targets[passant_square_i] || `CM_HAS_RUNS && passant_targets[second_passant_i];
  assign attacked_o = `CM_ROYAL != 0 && any_aggressor;
  assign more_aggressors_o = !dropping_i && other_aggressors != 0;
  assign mover_answers_o = aggressors_q[from_i];
`ifdef CM_WITH_STANDING_KING
  assign checkers_o = aggressors_q;
`endif
`ifdef CM_WITH_GATING
  assign takes_royal_o = ((common_targets | royal_targets) & royals) != 0;
`endif

`ifdef CM_WATCHED
  assign {targets_o, aggressors_o} = {targets_q, aggressors_q};
`endif

  `CM_ASSERT(acting && state_i == VICTIM && found_o, targets_q[found_square_o],
             "a victim is one of the targets not yet tried")
  `CM_ASSERT(acting && state_i == PICK && found_o, aggressors_q[found_square_o],
             "an aggressor is one of those not yet tried")
endmodule

`default_nettype wire
