# Builds out/bin/cellmate.

CFLAGS   ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion
CPPFLAGS += -Igen -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE
LDLIBS   += -ljansson -lm

SOURCES  := $(wildcard gen/*/*.c)
OBJECTS  := $(SOURCES:%.c=out/obj/%.o) out/obj/embedded.o
EMBEDDED := $(sort $(wildcard boards/*/* templates/*/* sim/*))
CELLMATE := out/bin/cellmate

.PHONY: all
.DELETE_ON_ERROR:

all: $(CELLMATE)

$(CELLMATE): $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

out/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites too, so that removing a file rebuilds the table.
out/obj/embedded.c: scripts/embed.sh $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	@scripts/embed.sh $(EMBEDDED) > $@

out/obj/embedded.o: out/obj/embedded.c
	$(CC) -std=c11 $(CPPFLAGS) -c -o $@ $<

-include $(OBJECTS:.o=.d)
