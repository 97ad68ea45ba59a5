"""xboard's protocol, line by line. test_clients.py has xboard itself."""

import pytest

from dialogue import Dialogue, is_paced
from support import cellmate_json

MATE_IN_TWO = "setboard 7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"
SHUFFLE = ["usermove g1f3", "usermove g8f6", "usermove f3g1", "usermove f6g8"]


@pytest.fixture
def xboard():
    with Dialogue("chess") as engine:
        engine.ping("xboard", "protover 2", "new", "random", "sd 4")
        yield engine


def offered(game):
    with Dialogue(game) as engine:
        heard = engine.ping("xboard", "protover 2")
    assert (heard[0], heard[-1]) == ("feature done=0", "feature done=1")
    return next(line for line in heard if "variants=" in line).split('"')[1].split(",")


def test_variants_go_by_xboards_names():
    names = offered("chess")
    assert names[0] == "normal"
    assert {"fischerandom", "shogi", "minishogi"} <= set(names)
    assert "chess960" not in names
    assert len(set(names)) == len(names)
    assert offered("shogi") == ["shogi"]


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("[mine:chess]", "normal"),
        ("[shogi:gardner]", "s_hogi"),
        ("[tinyshogi:gardner]", "tinyshogi"),
        ('[my "atomic", 2:gardner]', "my__a_tomic___2"),
    ],
)
def test_only_the_same_rules_get_one_of_xboards_names(tmp_path, description, name):
    game = tmp_path / "game.ini"
    game.write_text(description + "\n")
    assert offered(game)[0] == name


def test_the_engine_plays_black_until_forced(xboard):
    (reply,) = xboard.ping("usermove e2e4")
    assert reply[:5] == "move "
    assert reply[6] in "78"
    assert xboard.ping("force", "d2d4") == []
    assert xboard.ping("playother") == []
    assert len(xboard.ping("usermove h7h6")) == 1


def test_undo_and_remove(xboard):
    assert xboard.ping("force", "undo") == ["Error (command not legal now): undo"]
    assert xboard.ping("e2e4", "e7e5", "g1f3", "undo", "g1f3", "remove", "e7e5") == []
    assert xboard.ping("e7e5") == ["Illegal move: e7e5"]


def test_a_null_move_can_be_taken_back(xboard):
    assert xboard.ping("force", "e2e4", "usermove @@@@", "d2d4", "@@@@", "remove", "undo") == []
    assert xboard.ping("f7f6", "d1h5", "@@@@") == ["Illegal move: @@@@"]
    assert xboard.ping("remove", "undo", "undo") == ["Error (command not legal now): undo"]


def test_thinking_output_and_the_claim_of_a_mate(xboard):
    heard = xboard.ping("post", MATE_IN_TWO, "go")
    assert heard[-2].split()[:2] == ["4", "100002"]
    assert xboard.ping("nopost", "usermove h8g8")[1] == "1-0 {White wins by checkmate}"


def test_a_draw_is_offered_before_the_move_that_earns_it(xboard):
    lost = "setboard 6nk/8/8/8/8/8/Q7/6NK w - - 0 1"
    heard = xboard.ping("force", lost, *SHUFFLE, *SHUFFLE[:3], "go")
    assert heard == ["offer draw", "move f6g8", "1/2-1/2 {Draw by repetition}"]


@pytest.mark.parametrize(
    ("limits", "nodes"),
    [
        (["level 0 0:24 0"], 1000),
        (["level 0 5 0.5", "time 2400", "otim 1"], 1400),
        (["level 3 1 0", "force", *SHUFFLE[:2], "time 100"], 500),
    ],
)
def test_time_controls(xboard, limits, nodes):
    heard = xboard.ping("new", "post", "nps 1000", *limits, "go")
    assert is_paced(heard[-2].split()[3], nodes)


def test_a_fixed_time_is_used_in_full(xboard):
    assert int(xboard.ping("new", "post", "nps 1000", "st 0.5", "go")[-2].split()[3]) == 500


def test_a_question_mark_hurries_and_force_cancels(xboard):
    xboard.send("new", "post", "st 100000", "go")
    xboard.until("3 ")
    assert xboard.ping("?")[-1].startswith("move ")
    xboard.send("go")
    xboard.until("3 ")
    assert not any(line.startswith("move") for line in xboard.ping("force"))


def test_analysis_follows_the_position(xboard):
    xboard.send("force", "analyze")
    xboard.until("3 ")
    xboard.ping(".", MATE_IN_TWO, "usermove a2a7")
    assert xboard.until("3 ")[-1].split()[1] == "-100001"
    assert not any(line.startswith("move") for line in xboard.ping("undo", "exit"))
    assert xboard.ping() == []


@pytest.mark.parametrize("guessed", [True, False])
def test_pondering_leaves_the_game_as_it_is(xboard, guessed):
    xboard.ping("force", "e2e4", "go", "sd 56", "st 0", "post")
    xboard.send("hard")
    expected = xboard.until("2 ")[-1].split()[4]
    played = expected if guessed else "a2a3"
    xboard.send("time 100", f"usermove {played}")
    assert not any("Illegal" in line for line in xboard.until("move "))
    xboard.ping("easy", "force")
    assert xboard.ping("remove", f"usermove {played}", "undo", "remove") == []
    assert xboard.ping("undo") == ["Error (command not legal now): undo"]


def test_a_hint_is_not_played(xboard):
    mate = "setboard 7k/R7/8/8/8/8/8/1R2K3 w - - 0 1"
    assert xboard.ping("force", mate, "hint", "hint") == ["Hint: b1b8"] * 2


def test_a_bad_position_refuses_moves_until_the_next(xboard):
    heard = xboard.ping("setboard 8/8/8/8/8/8/8/8 w - - 0 1", "usermove e2e4", "go", "hint")
    assert heard[0].startswith("tellusererror Illegal position")
    assert heard[1:] == ["Illegal move: e2e4", "Error (illegal position): go"]
    assert xboard.ping("new", "force", "usermove e2e4") == []


@pytest.mark.parametrize(
    "line", ["xyzzy", "level", "level 40 x", "st nan", "sd -1", "time", "variant chezz", "option a"]
)
def test_bad_commands_are_reported_and_survived(xboard, line):
    (message,) = xboard.ping(line)
    assert message.startswith("Error (")
    assert xboard.ping("new", "sd 1", "go")[0].startswith("move ")


@pytest.mark.parametrize(
    ("variant", "lines"),
    [
        ("xiangqi", ["h2e2", "h9g7"]),
        ("xiangqi", ["setboard rheakaehr/9/1c5c1/9/9/9/4P4/1C5C1/9/RHEAKAEHR b 0 1", "h9g7"]),
        ("shogi", ["c3c4", "g7g6", "b2h8=", "g9h8", "B@e5"]),
        ("shogi", ["setboard 4k4/9/4P4/9/9/9/9/9/4K4[-] w 0 1", "e7e8+"]),
        ("fischerandom", ["setboard rk6/8/8/8/8/8/8/5KR1 w Ga - 0 1", "O-O", "O-O-O"]),
    ],
)
def test_known_variants_need_no_teaching_and_use_xboards_moves(xboard, variant, lines):
    assert xboard.ping("new", f"variant {variant}", "force", *lines) == []


def test_a_new_game_is_taught(tmp_path):
    game = tmp_path / "game.ini"
    game.write_text(
        "[small:gardner]\nqueen = -\npromotionPieceTypes = r\ncustomPiece1 = z:fNmWcpB\n"
        "customPiece2 = y:R2\nstartFen = rzykr/ppppp/5/PPPPP/RZYKR w - - 0 1\n"
    )
    with Dialogue(game) as engine:
        setup, *pieces = engine.ping("xboard", "new", "variant small")
    assert setup.endswith(") 5x5+0_fairy rzykr/ppppp/5/PPPPP/RZYKR w - - 0 1")
    assert {"piece Y& W2", "piece R& R", "piece P& flcFfrcFfmW"} <= set(pieces)
    (fairy,) = [line.split()[2] for line in pieces if line.startswith("piece Z&")]
    assert sorted(fairy) == sorted("lfN" + "rfN" + "mW" + "cpB")


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("newzealand", "setup (P.BRQ."),  # what castles is xboard's rook, however it moves
        ("horde", ".pnbrq."),  # White has no king
        ("antichess", " 8x8+0_giveaway "),
        ("minishogi", "(P.BR.S...G.+.++.+.....Kp.br.s...g.+.++.+.....k) 5x5+5_shogi "),
        ("capahouse", " 10x8+7_fairy "),
        ("gomoku", "too large"),
        ("oxhorn", "no grid"),
    ],
)
def test_the_setup_suits_xboards_own_rules(xboard, variant, words):
    assert words in xboard.ping("new", f"variant {variant}")[0]


def test_every_shipped_grid_is_known_or_taught(xboard, full):
    games = cellmate_json("list")["games"]
    for game in games if full else games[::6]:
        heard = xboard.ping("new", f"variant {game}")
        assert not heard or heard[0].startswith("setup (") or "cannot show" in heard[0], game


def test_lifting_a_piece_marks_its_moves(xboard):
    heard = xboard.ping(
        "force", "setboard 1n2k3/P7/8/8/8/8/7r/4K2R w K - 0 1", "lift h1", "lift a7"
    )
    assert heard == ["highlight 8/8/8/8/8/8/7R/5YY1", "highlight MM6/8/8/8/8/8/8/8", "choice QRBN"]


def test_against_an_engine_only_the_loser_claims_what_xboard_cannot_check(xboard):
    game = ["new", "variant tictactoe", "sd 2", "force", "P@a1", "P@b1", "P@a2", "P@b2"]
    claim = "1-0 {White wins by the game's rules}"
    assert xboard.ping(*game, "go")[-2:] == ["move P@a3", claim]
    assert xboard.ping(*game, "computer", "go")[-1] == "move P@a3"
    assert xboard.ping(*game, "computer", "playother", "P@a3")[-1] == claim
