`default_nettype none
`include "cm_game.vh"

// From any position, at any level of the journal, unmake undoes any move that suits the board: a
// step, capture, promotion, drop, pass, capture en passant or castling.
module unmake_proof (
    input wire              clk_i,
    input wire [  `CM_KIND] kind_i,
    input wire [  `CM_MOVE] move_i,
    input wire [  `CM_TYPE] mover_i,
    input wire [  `CM_TYPE] victim_i,
    input wire [`CM_SQUARE] king_to_i,
    input wire [`CM_SQUARE] rook_to_i,
    input wire              checked_i
);
  localparam N = `CM_SQUARES, MAKE = 1, UNMAKE = 5, DONE = 8;  // cycle 0 clears what the game lacks

  reg [3:0] cycle_q = 0;
  always @(posedge clk_i) cycle_q <= cycle_q + 1'b1;

  wire [`CM_SET] white, black;
  wire [`CM_PLANES] planes;
  wire [2*`CM_HAND_BITS-1:0] hands;
  wire [`CM_STATE] state;
  wire [7:0] level;
  wire busy;
  wire side = state[`CM_STATE_SIDE];

  cm_position position (
      .clk_i(clk_i), .ply_i(6'd0), .clear_i(1'b0), .put_i(1'b0), .give_i(1'b0),
      .set_state_i(0), .a_i(8'd0), .b_i(8'd0),
      .c_i(8'd0), .make_i(cycle_q == MAKE), .unmake_i(cycle_q == UNMAKE), .busy_o(busy),
      .kind_i(kind_i), .move_i(move_i), .mover_i(mover_i), .victim_i(victim_i),
      .king_to_i(king_to_i), .rook_to_i(rook_to_i), .checked_i(checked_i && cycle_q < UNMAKE),
      .white_o(white), .black_o(black), .planes_o(planes), .hands_o(hands), .state_o(state),
      .level_o(level)
  );

  // {white, black, type}
  function [`CM_TYPE_BITS+1:0] piece_at(input [`CM_SQUARE] square);
    integer i;
    reg [`CM_SET] plane;
    begin
      piece_at[`CM_TYPE_BITS+:2] = {white[square], black[square]};
      for (i = 0; i < `CM_TYPE_BITS; i = i + 1) begin
        plane = planes[i*N+:N];
        piece_at[i] = plane[square];
      end
    end
  endfunction

  function holds(input [`CM_SQUARE] square, input owner, input [`CM_TYPE] piece_type);
    holds = square < N && piece_at(square) == (piece_type == 0 ? 0 : {!owner, owner, piece_type});
  endfunction

  wire [`CM_SQUARE] from = move_i[`CM_FROM], to = move_i[`CM_TO];
  wire [`CM_SQUARE] passed = to - (side ? `CM_BLACK_FORWARD : `CM_WHITE_FORWARD);
  wire [`CM_TYPE] passed_type = piece_at(passed);
  wire moving = mover_i != 0 && holds(from, side, mover_i) && from != to;

  function is_free(input [`CM_SQUARE] square);
    is_free = square == from || square == to || holds(square, side, 0);
  endfunction

  reg suitable;
  always @*
    case (kind_i)
      `CM_NORMAL: suitable = moving && holds(to, !side, victim_i);
      `CM_PASSANT:
      suitable = moving && victim_i == 0 && holds(to, side, 0) && holds(passed, !side, passed_type);
      `CM_CASTLE:
      suitable = moving && victim_i != 0 && holds(to, side, victim_i) && king_to_i != rook_to_i &&
          is_free(king_to_i) && is_free(rook_to_i);
      `CM_DROP: suitable = {mover_i, victim_i} == 0 && holds(to, side, 0);
      `CM_PASS: suitable = {mover_i, victim_i, move_i[`CM_PLACED]} == 0;
      default: suitable = 1'b0;
    endcase

  // One square stands for all, since the solver chooses it.
  (* anyconst *) reg [`CM_SQUARE] any_square;
  wire [255:0] now = {piece_at(any_square), hands, state, level};
  reg [255:0] before_q;
  reg [`CM_KIND] kind_q;
  reg changed_q;

  always @(posedge clk_i) begin
    if (cycle_q == MAKE) {before_q, kind_q} <= {now, kind_i};
    if (cycle_q == UNMAKE) changed_q <= now != before_q;
  end

  always @* begin
    assume (any_square < N);
    if (cycle_q == MAKE) assume (suitable && !busy);
    if (cycle_q == DONE) begin
      assert (now == before_q && !busy);
      cover (changed_q && kind_q == `CM_CASTLE);
      cover (changed_q && kind_q == `CM_PASSANT);
      cover (changed_q && kind_q == `CM_DROP);
    end
  end
endmodule

`default_nettype wire
