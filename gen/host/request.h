// Helpers for a SearchRequest.
#pragma once

#include "model/search.h"

// With no history and no limit, an open window and the greatest depth.
SearchRequest request_from(const Position *start);

// The same request, with all but the last `plies` of its history played into its start.
SearchRequest request_shortened(const SearchRequest *request, int plies);

// The position after its moves.
Position request_position(const SearchRequest *request);
