// A search among some of the root's moves. The engine cannot leave moves out, so the host takes the
// root, and has the engine search the position after each move.
#pragma once

#include "gui/player.h"

// As engine_search, for a request of player_request's. With no moves, the report is of a lost game.
bool search_among(const Player *player, const SearchRequest *request, const MoveList *among,
                  SearchWatcher *watcher, void *context, SearchReport *report);
