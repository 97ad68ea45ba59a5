"""cellmate tune --minutes, the networks in weights files, and their place in a design."""

import re
import shutil

import pytest

from support import ROOT, cellmate, cellmate_error, cellmate_json, outcome

GAME = "[mine:gardner]\n"
BRIEFLY = ("--minutes", 60, "--nodes", 100, "--match-games", 20, "--threads", 1)


def search(game, *options):
    return cellmate_json("search", game, "--depth", 3, "--on", "model", *options)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The folder after one run, and what that reported."""
    folder = tmp_path_factory.mktemp("trained")
    (folder / "game.ini").write_text(GAME)
    # Tables that misjudge every officer leave much to learn from few games.
    tables = (ROOT / "boards/weights/gardner.ini").read_text()
    tables = re.sub(r"(\[piece (?!pawn|king)\w+\]\nmaterial =).*", r"\1 20", tables)
    (folder / "game.mine.weights").write_text(tables)
    return folder, cellmate_json("tune", "game.ini", *BRIEFLY, "--games", 600, cwd=folder)


@pytest.fixture
def game(trained, tmp_path):
    shutil.copytree(trained[0], tmp_path, dirs_exist_ok=True)
    return tmp_path / "game.ini"


def edit(game, pattern, replacement):
    path = game.with_name("game.mine.weights")
    text, count = re.subn(pattern, replacement, path.read_text(), count=1)
    assert count == 1
    path.write_text(text)


def test_it_trains_a_network_that_wins(trained, game):
    result = trained[1]
    assert result["wins"] > result["losses"]
    assert result["written"] == "game.mine.weights"
    origin = f"units, from tune --minutes 60 --seed 0: {result['positions']} positions of 600 games"
    assert origin in " ".join(cellmate("check", game).split())
    assert search(game)["hardware"]["network"] == result["network"] > 0


def test_it_keeps_the_word_on_how_the_tables_were_made(trained):
    origin = (ROOT / "boards/weights/gardner.ini").read_text().splitlines()[2]
    assert "Fitted" in origin
    assert origin in (trained[0] / "game.mine.weights").read_text()


@pytest.mark.parametrize(
    "options", [("--without", "network"), ("--movegen", "table"), ("--board", "hx8k")]
)
def test_some_designs_keep_to_the_tables(game, options):
    plain = search(game, *options)
    assert plain["hardware"]["network"] == 0
    assert outcome(plain) != outcome(search(game))
    edit(game, r"(?s)\[network .*", "")
    assert outcome(search(game, *options)) == outcome(plain)


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        (r"(own\.pawn = ).{8}", r"\1AAAAAAAA", "damaged, or made for other rules"),
        (r"(own\.pawn = )..", r"\1", "'own.pawn' should be 555 letters"),
        (r"(own\.pawn = ).", r"\1!", "'own.pawn' should be 555 letters"),
        (r"enemy\.pawn = .*\n", "", "it has no 'enemy.pawn'"),
        (r"(offsets = )\S+", r"\1", "too few numbers"),
        (r"format = 1", "format = 2", "this network has format 2"),
        (r"\[network 16", "[network 24", "a power of two from 16 to 64"),
    ],
)
def test_a_damaged_network_is_refused(game, pattern, replacement, message):
    edit(game, pattern, replacement)
    error = cellmate_error("check", game)
    assert re.search(r"game\.mine\.weights:\d+(:\d+)?: error", error)
    assert message in error


def test_other_rules_do_not_take_it(game):
    game.write_text(GAME + "stalemateValue = win\n")
    assert "for other rules" in cellmate_error("check", game)


def test_a_later_run_mends_and_adds_to_the_games(trained, game):
    data = game.with_name(trained[1]["data"])
    before = data.read_bytes()
    data.write_bytes(before + before[-9:])  # as a kill leaves it
    more = cellmate_json("tune", game, *BRIEFLY, "--games", 610, "--match-games", 2)
    assert more["positions"] > trained[1]["positions"]
    assert data.read_bytes().startswith(before)
    # One pair of games is no clear win.
    assert more["written"] is None
    weights = "game.mine.weights"
    assert game.with_name(weights).read_text() == (trained[0] / weights).read_text()


def test_damaged_games_are_refused_and_kept(trained, game):
    data = game.with_name(trained[1]["data"])
    damaged = bytearray(data.read_bytes())
    damaged[200] ^= 1
    data.write_bytes(damaged)
    assert "is damaged" in cellmate_error("tune", game, *BRIEFLY, "--games", 610)
    assert data.read_bytes() == damaged


def test_a_teacher_scores_many_positions_a_move(tmp_path):
    teacher = shutil.which("stockfish", path="/usr/games")
    if not teacher:
        pytest.skip("Stockfish is not installed")
    options = ("--teacher", teacher, "--games", 4, "--match-games", 2)
    assert cellmate_json("tune", "chess", *options, cwd=tmp_path)["positions"] > 300


def test_the_chip_holds_a_score_within_the_models_range():
    assert "agrees" in cellmate("verify", "gardner", "--no-netlist", "--random-network", 64)


@pytest.mark.full
@pytest.mark.parametrize("width", [16, 32, 64])
@pytest.mark.parametrize("name", ["chess", "crazyhouse", "minishogi", "connect4", "hexlet"])
def test_the_chip_agrees_with_the_model_on_noise(name, width):
    cellmate("verify", name, "--no-netlist", "--random-network", width)
