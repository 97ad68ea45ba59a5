`default_nettype none
`include "cm_game.vh"

// The two inner loops of move generation: along one list of the preset table, direction by
// direction, and along each direction, step by step. It visits a square in every cycle.
//
//   row      a link and a manner come out of the table
//   step     the link gives a square, and the board is asked what stands there
//   visit    the answer tells whether the piece may land, and whether it goes on
//
// A slide takes its next step before the visit is known, and drops it if the way was blocked.
module cm_walker (
    input wire clk_i,
    input wire run_i,  // low to give up

    input  wire              start_i,
    input  wire [  `CM_HEAD] head_i,
    input  wire [`CM_SQUARE] origin_i,  // from the cycle after start_i, until the walk is over
    output wire              busy_o,    // low in the cycle of the last visit

    // The board answers a cycle after it is asked.
    output wire              looking_o,
    output wire [`CM_SQUARE] look_o,
    input  wire [`CM_SQUARE] seen_i,
    input  wire [  `CM_TYPE] type_i,
    input  wire              enemy_i,

    // What the visit to seen_i finds.
    output wire lands_o,
    output wire passes_o,   // it could capture en passant there
    output wire attacked_o  // a piece there attacks the origin
);
  reg row_q;
  reg step_q, first_step_q;
  reg visit_q, first_visit_q, on_board_q;
  reg [`CM_LINK] step_link_q;
  reg [`CM_MANNER] step_manner_q, visit_manner_q;

  wire [`CM_ROW] next_row;
  wire [`CM_LINK] row_link;
  wire [`CM_MANNER] row_manner;
  wire on_board, sliding;
  wire taking_row = row_q && !sliding;

  reg [`CM_ROW] head;
  always @* begin
    head = 0;
    head[`CM_HEAD] = head_i;
  end

  cm_preset preset (
      .clk_i(clk_i),
      .read_row_i(!row_q || taking_row),
      .row_i(row_q ? next_row : head),
      .next_row_o(next_row),
      .link_o(row_link),
      .manner_o(row_manner),
      .link_i(sliding ? step_link_q : row_link),
      .from_i(sliding ? look_o : origin_i),
      .on_board_o(on_board),
      .to_o(look_o)
  );

  wire slides, may_leave, may_arrive, exact, is_gate, is_sight, passant;
  wire [`CM_TYPE_SET] targets, screens;
  wire [`CM_STEPS] approach, range;
  cm_manners manners (
      .step_manner_i(step_manner_q), .slides_o(slides),
      .manner_i(visit_manner_q), .first_i(first_visit_q), .from_i(origin_i), .to_i(seen_i),
      .may_leave_o(may_leave), .may_arrive_o(may_arrive), .targets_o(targets),
      .screens_o(screens), .approach_o(approach), .range_o(range), .exact_o(exact),
      .gate_o(is_gate), .sight_o(is_sight), .passant_o(passant)
  );

  // ---- The visit

  localparam [`CM_STEPS] ONE_STEP = 1;
  reg lamed_q;  // a gate before this row was shut
  reg hopped_q;
  reg [`CM_STEPS] steps_q;  // since the origin or the screen

  wire occupied = type_i != 0;
  wire hopped = hopped_q && !first_visit_q;
  wire approaching = screens != 0 && !hopped;
  wire [`CM_STEPS] steps = first_visit_q ? ONE_STEP : steps_q;
  wire [`CM_STEPS] limit = approaching ? approach : range;

  wire open = visit_q && on_board_q && may_leave && !lamed_q;
  wire goes_on = open && (occupied ? approaching && screens[type_i] : limit == 0 || steps != limit);
  wire arrives = open && !approaching && may_arrive && (!exact || steps == limit);
  wire finds = arrives && targets[type_i] && (enemy_i || !occupied);

  assign lands_o = finds && !is_sight;
  assign attacked_o = finds && is_sight;
  assign passes_o = arrives && passant;

  // ---- The pipeline

  wire stepping = step_q && (first_step_q || goes_on);
  assign sliding = stepping && on_board && slides;
  assign looking_o = step_q;
  assign busy_o = row_q || step_q;

  always @(posedge clk_i) begin
    row_q <= run_i && (row_q ? !taking_row || next_row != 0 : start_i);

    step_q <= run_i && (sliding || row_q);
    first_step_q <= !sliding;
    if (!sliding) {step_link_q, step_manner_q} <= {row_link, row_manner};

    visit_q <= run_i && stepping;
    {first_visit_q, on_board_q, visit_manner_q} <= {first_step_q, on_board, step_manner_q};

    if (visit_q || !run_i) lamed_q <= run_i && is_gate && (lamed_q || occupied);
    hopped_q <= hopped || occupied;
    steps_q <= occupied ? ONE_STEP : steps + 1'b1;
  end
endmodule

`default_nettype wire
