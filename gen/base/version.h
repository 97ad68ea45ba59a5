// The program's version. The Makefile reads it from here, for `make dist` and `make deb`.
#pragma once

#define CELLMATE_VERSION "0.1.0"
