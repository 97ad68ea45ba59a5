"""Takes from a failing game whatever it can do without, and still fail."""

from dataclasses import replace

from random_games.invent import EMPTY


def simpler_games(game):
    for key in game.keys:
        yield replace(game, keys={other: game.keys[other] for other in game.keys if other != key})
    for letter in sorted(set("".join(game.rows).lower()) - {EMPTY}):
        gone = str.maketrans(letter + letter.upper(), EMPTY * 2)
        yield replace(game, rows=[row.translate(gone) for row in game.rows])
    for key, words in game.keys.items():
        for index in range(len(words) if len(words) > 1 else 0):
            yield replace(game, keys=game.keys | {key: words[:index] + words[index + 1 :]})
    if game.hands:
        yield replace(game, hands="")
    if game.rights != "-":
        yield replace(game, rights="-")


def shrink(game, fails):
    while simpler := next(filter(fails, simpler_games(game)), None):
        game = simpler
    return game
