// For a function that must be compiled anew at each call, so that constant arguments shape its
// loops.
#pragma once

#define SPECIALIZED static inline __attribute__((always_inline))
