`default_nettype none
`include "cm_game.vh"

// On any board, and among any candidates, no square is better than the one that the arbiter picks.
module arbiter_proof (
    input wire [`CM_PLANES] planes_i,
    input wire [   `CM_SET] candidates_i,
    input wire [   `CM_SET] focus_i,
    input wire              victims_i,
    input wire              royal_only_i,
    input wire [`CM_SQUARE] rival_i
);
  localparam N = `CM_SQUARES;
  localparam [8*(1<<`CM_TYPE_BITS)-1:0] ORDER = `CM_ORDER;
  localparam [`CM_TYPE_SET] ROYAL = `CM_ROYAL;

  function [`CM_TYPE] type_at(input [`CM_SQUARE] square);
    integer i;
    reg [`CM_SET] plane;
    for (i = 0; i < `CM_TYPE_BITS; i = i + 1) begin
      plane = planes_i[i*N+:N];
      type_at[i] = plane[square];
    end
  endfunction

  function eligible(input [`CM_SQUARE] square);
    eligible = square < N && candidates_i[square] && (!royal_only_i || ROYAL[type_at(square)]);
  endfunction

  // Higher is better: the type's rank, then the focus among empty squares, then a low square.
  function [`CM_SQUARE_BITS+8:0] merit(input [`CM_SQUARE] square);
    integer i;
    reg [7:0] rank;
    begin
      rank = 0;
      for (i = 1; i <= `CM_TYPES; i = i + 1) if (ORDER[8*i+:8] == type_at(square)) rank = i;
      merit = {victims_i ? rank : ~rank, rank == 0 && focus_i[square], ~square};
    end
  endfunction

  reg [`CM_BY_TYPE] by_type;
  integer s, t;
  always @*
    for (s = 0; s < N; s = s + 1) begin
      for (t = 0; t <= `CM_TYPES; t = t + 1) by_type[t*N+s] = type_at(s) == t;
      assume (type_at(s) <= `CM_TYPES);
      assume (victims_i || !candidates_i[s] || type_at(s) != 0);  // an aggressor is a piece
    end

  wire found;
  wire [`CM_TYPE] picked_type;
  wire [`CM_SQUARE] picked;
  cm_arbiter arbiter (
      .planes_i(planes_i), .by_type_i(by_type), .candidates_i(candidates_i), .focus_i(focus_i),
      .black_i(1'b0), .victims_i(victims_i), .royal_only_i(royal_only_i),
      .found_o(found), .royal_o(), .type_o(picked_type), .square_o(picked)
  );

  always @* begin
    if (found) assert (eligible(picked) && picked_type == type_at(picked));
    if (eligible(rival_i)) assert (found && merit(picked) >= merit(rival_i));
    cover (found && eligible(rival_i) && (rival_i < picked || `CM_TYPES == 1) && !victims_i);
    cover (found && eligible(rival_i) && rival_i < picked && picked_type == 0);
  end
endmodule

`default_nettype wire
