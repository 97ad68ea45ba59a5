"""The simulated top level, through its UART pins: raw frames, and cellmate on a pseudo-terminal."""

import itertools

import pytest

import wire
from support import cellmate_error, cellmate_json, generate, outcome
from wire import UartBoard, decode, encode, serial_port

pytestmark = pytest.mark.xdist_group("uart")

GAME = "gardner"
CLOCKS_PER_BIT = 10
HARDWARE = ("--board", "ulx3s-25f", "--clock", CLOCKS_PER_BIT, "--hash-bits", 8)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return wire.build_board(generate(tmp_path_factory.mktemp("board"), GAME, *HARDWARE))


@pytest.fixture
def board(program):
    with UartBoard(program, CLOCKS_PER_BIT) as running:
        yield running


def request(sequence, command=None, last=wire.STATUS):
    payload = [0, 0, 0, command] if command else []
    return encode([sequence, wire.COMMANDS, *payload, last])


def status_after(board, sequence, command=None):
    reply = decode(board.exchange(request(sequence, command)))
    assert reply[0] == sequence
    return reply[1 + wire.STATUS]


def command_of(frame):
    """The code of the last command in a request, if it has any."""
    content = decode(frame)
    return content[-2] if content[1] == wire.COMMANDS and len(content) > 3 else None


def test_the_checksum_is_that_of_ppp():
    assert wire.checksum(b"123456789") == b"\x6e\x90"


def test_every_sequence_number_and_length_is_answered(board):
    for number in range(256):
        reply = decode(board.exchange(request(number, last=number)))
        assert (reply[0], reply[1 + wire.VERSION], len(reply)) == (number, 1, number + 2)


def test_a_repeated_request_is_answered_but_not_run_again(board):
    assert status_after(board, 1, wire.CLEAR) == wire.CLEARED
    assert status_after(board, 2, wire.PLAY) == wire.CLEARED | wire.REFUSED
    assert status_after(board, 2, wire.CLEAR) == wire.CLEARED | wire.REFUSED
    assert status_after(board, 3, wire.CLEAR) == wire.CLEARED


def damaged_copies(frame):
    for at in range(1, len(frame) - 1):
        yield frame[:at] + frame[at + 1 :]
        yield frame[: at + 1] + frame[at:]
        for bit in range(8):
            yield frame[:at] + bytes([frame[at] ^ 1 << bit]) + frame[at + 1 :]


def test_a_damaged_request_has_no_effect_and_no_reply(board):
    too_short = [encode([9] * size) for size in range(3)]
    for frame in [*damaged_copies(request(1, wire.CLEAR)), *too_short, b"\xff" * 600]:
        board.send(frame)
        assert status_after(board, 2) == 0


def test_the_button_resets_the_chip(board):
    assert status_after(board, 1, wire.CLEAR) == wire.CLEARED
    board.press_button()
    assert status_after(board, 2) == 0


@pytest.mark.parametrize("baud_error", [-0.02, 0, 0.02])
def test_the_serial_path_agrees_with_the_model(program, baud_error):
    perft = ("perft", GAME, "--depth", 4, "--divide")
    search = ("search", GAME, "--moves", "b2b3 c4b3", "--nodes", 3000, *HARDWARE)
    with (
        UartBoard(program, CLOCKS_PER_BIT * (1 + baud_error)) as board,
        serial_port(board.exchange) as port,
    ):
        counts = cellmate_json(*perft, "--on", port)
        found = cellmate_json(*search, "--on", port)
    assert counts["divide"] == cellmate_json(*perft, "--on", "model")["divide"]
    # No DRAM is wired to this simulated chip, so it plays on with block RAM.
    assert outcome(found) == outcome(cellmate_json(*search, "--hash", "bram", "--on", "model"))


def test_the_hardware_reported_is_the_bitstreams(board):
    with serial_port(board.exchange) as port:
        assert (
            cellmate_json("perft", GAME, "--depth", 1, "--on", port)["hardware"]["hash_bits"] == 8
        )


@pytest.mark.parametrize("option", ["--without=killers", "--hash=none", "--hash-bits=9"])
def test_an_option_that_the_bitstream_lacks_is_refused(board, option):
    with serial_port(board.exchange) as port:
        errors = cellmate_error("perft", GAME, "--depth", 1, option, "--on", port)
    assert f"not built with this {option.partition('=')[0]}:" in errors


def test_time_on_a_board_ends_the_search_with_a_move(board):
    with serial_port(board.exchange) as port:
        assert cellmate_json("search", GAME, "--time", 300, "--on", port)["best"]


def test_the_host_gets_through_a_noisy_line(board):
    def lose_request(_):
        return b""

    def damage_request(frame):
        board.send(frame[:2] + bytes([frame[2] ^ 4]) + frame[3:])
        return b""

    def damage_reply(frame):
        return board.exchange(frame)[1:]

    def repeat_reply(frame):
        return board.exchange(frame) * 2

    # Every request is carried out twice, so a PLAY that was run again would be refused.
    faults = itertools.cycle([lose_request, damage_request, damage_reply, repeat_reply])
    perft = ("perft", GAME, "--moves", "b2b3 c4b3", "--depth", 2)
    with serial_port(lambda frame: next(faults)(frame)) as port:
        found = cellmate_json(*perft, "--on", port)
    assert found["nodes"] == cellmate_json(*perft, "--on", "model")["nodes"]


def test_a_new_host_is_not_taken_for_a_retry(board):
    perft = ("perft", GAME, "--depth", 2)
    expected = cellmate_json(*perft, "--on", "model")["nodes"]
    with serial_port(board.exchange) as port:
        for earlier_sequence in (1, 2, 3):
            status_after(board, 200, wire.CLEAR)
            status_after(board, earlier_sequence)
            assert cellmate_json(*perft, "--on", port)["nodes"] == expected


def test_a_search_that_was_left_running_is_stopped(board):
    def unplug_once_searching(frame):
        reply = board.exchange(frame)
        if command_of(frame) == wire.SEARCH:
            raise wire.UnplugError
        return reply

    with serial_port(unplug_once_searching) as port:
        assert "gone away" in cellmate_error("search", GAME, "--depth", 50, "--on", port)
    assert status_after(board, 200) & wire.BUSY
    with serial_port(board.exchange) as port:
        assert cellmate_json("perft", GAME, "--depth", 1, "--on", port)["nodes"] == 7


def test_a_reset_during_a_search_is_reported(board):
    def reset_once_searching(frame):
        reply = board.exchange(frame)
        if command_of(frame) == wire.SEARCH:
            board.press_button()
        return reply

    with serial_port(reset_once_searching) as port:
        assert "was reset" in cellmate_error("search", GAME, "--depth", 50, "--on", port)


def test_a_bitstream_for_another_game_is_refused(board):
    with serial_port(board.exchange) as port:
        assert "another game" in cellmate_error("perft", "chess", "--depth", 1, "--on", port)
