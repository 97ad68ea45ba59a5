"""Small, crowded games with the rarer goals, and a plain referee for joining regions."""

import random

# Each theme is keys of which a game gets one choice each.


def ranks(numbers):
    """In Fairy-Stockfish, `*5` has squares beyond a narrow board too, and so is never full."""
    return " ".join(file + rank for rank in numbers for file in "abcde")


THEMES = {
    "pseudo_royals": {
        "commoner": ["k"],
        "extinctionValue": ["loss"],
        "extinctionPseudoRoyal": ["true"],
        "extinctionPieceTypes": ["k", "k", "kn"],
        "extinctionPieceCount": [0, 0, 1],
        "dupleCheck": ["true", "false"],
        "promotionPieceTypes": ["k", "kr", "nr"],
        "promotedPieceType": [None, "w:k", "n:r", "n:k"],
        "pieceDrops": ["false", "false", "true"],
        "mustCapture": ["false", "false", "true"],
    },
    "safe_flag": {
        "commoner": ["k"],
        "flagPiece": ["*", "k", "w"],
        "flagRegionWhite": [ranks("5"), ranks("45"), "b4 c4"],
        "flagRegionBlack": [ranks("1"), ranks("12"), "b2 c2"],
        "flagPieceSafe": ["true"],
        "flagMove": ["true", "false"],
        "flagPieceCount": [1, 1, 2],
        "flagPieceBlockedWin": ["true", "false"],
    },
    "race": {
        "king": ["k"],
        "flagPiece": ["k"],
        "flagRegionWhite": ["*2", "*3"],
        "flagRegionBlack": ["*4", "*3"],
        "flagMove": ["true"],
        "checking": ["true", "false"],
        "mustCapture": ["false", "true"],
    },
    "material": {
        "king": ["k"],
        "materialCounting": ["none", "unweighted", "janggi", "whitedrawodds", "blackdrawodds"],
        "stalematePieceCount": ["true", "false"],
        "stalemateValue": ["win", "draw", "loss"],
        "nMoveRule": [2, 6],
    },
}


def with_goal(theme, seed):
    """The description of the game `invented`, on five files and ranks."""
    chooser = random.Random(f"{theme}.{seed}")
    keys = {key: chooser.choice(choices) for key, choices in THEMES[theme].items()}
    keys["capturesToHand"] = keys.get("pieceDrops")
    rows = []
    for _ in range(2):
        back = ["k", *chooser.choices("rnw1" if "king" in keys else "kkrnw", k=4)]
        front = chooser.choices("p11" if "king" in keys else "ppw1", k=5)
        chooser.shuffle(back)
        front = ["p" if behind == "k" else piece for behind, piece in zip(back, front, strict=True)]
        rows.append(["".join(back), "".join(front)])
    board = "/".join([*rows[0], "5", *(row.upper() for row in reversed(rows[1]))])
    for run in range(5, 1, -1):
        board = board.replace("1" * run, str(run))
    fixed = {
        "king": "-",
        "queen": "-",
        "bishop": "-",
        "wazir": "w",
        "maxFile": 5,
        "maxRank": 5,
        "startFen": board + "[]" * (keys["capturesToHand"] == "true") + " w - - 0 1",
        "promotionRegionWhite": "*4 *5",
        "promotionRegionBlack": "*1 *2",
        "promotionPieceTypes": "r",
        "doubleStep": "false",
        "castling": "false",
    }
    lines = [f"{key} = {value}" for key, value in (fixed | keys).items() if value is not None]
    return "\n".join(["[invented:chess]", *lines, ""])


def joins(stones, first, second, steps):
    reached, front = set(), stones & first
    while front:
        reached |= front
        near = {(x + dx, y + dy) for x, y in front for dx, dy in steps}
        front = near & stones - reached
    return bool(reached & second)


def joining_game(seed):
    """A description, and a perft suite from random play. Stones are dropped, and may also step."""
    chooser = random.Random(seed)
    files, ranks = chooser.randint(3, 7), chooser.randint(3, 7)
    key, steps = chooser.choice(
        [
            ("hexagonal = true", [(1, 0), (0, 1), (1, -1)]),
            ("connectDiagonal = false", [(1, 0), (0, 1)]),
            ("connectHorizontal = false", [(0, 1), (1, 1), (1, -1)]),
        ]
    )
    winding = chooser.random() < 0.7
    steps += [(-dx, -dy) for dx, dy in steps] * winding
    leaps = [(1, 0), (0, 1), (-1, 0), (0, -1)] * (seed % 2)
    squares = {(x, y) for x in range(files) for y in range(ranks)}
    regions = [
        [{(x, y) for x, y in squares if y == edge} for edge in (0, ranks - 1)],
        [{(x, y) for x, y in squares if x == edge} for edge in (0, files - 1)],
    ]
    description = f"""[invented:hex-5]
maxFile = {files}
maxRank = {ranks}
startFen = {"/".join([str(files)] * ranks)} w
{"wazir = p" * bool(leaps)}
handUnlimited = p
connectWinding = {str(winding).lower()}
{"" if "hexagonal" in key else "hexagonal = false"}
{key}
connectRegion2White = *{ranks}
connectRegion2Black = {"abcdefg"[files - 1]}*
"""

    def after(own, other, side):
        """The positions that follow, each as the next mover's stones and the other side's."""
        if joins(other, *regions[1 - side], steps):
            return []
        moved = [(a, (a[0] + dx, a[1] + dy)) for a in sorted(own) for dx, dy in leaps]
        moved += [(None, square) for square in sorted(squares - other)]
        return [(other - {b}, own - {a} | {b}) for a, b in moved if b in squares - own]

    def fen(white, black, side):
        def letter(square):
            return "P" if square in white else "p" if square in black else "1"

        board = "/".join("".join(letter((x, y)) for x in range(files)) for y in range(ranks)[::-1])
        for run in range(files, 1, -1):
            board = board.replace("1" * run, str(run))
        return f"{board} {'wb'[side]}"

    suite, own, other = [], set(), set()
    for ply in range(4 * len(squares)):
        side = ply % 2
        children = after(own, other, side)
        replies = sum(len(after(*child, 1 - side)) for child in children)
        position = fen(*((other, own) if side else (own, other)), side)
        suite.append(f"{position} ;D1 {len(children)} ;D2 {replies}\n")
        if not children:
            break
        own, other = chooser.choice(children)
    return description, "".join(suite)
