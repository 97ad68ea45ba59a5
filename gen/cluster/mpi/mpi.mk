# The optional build whose scheduler reaches other machines: mpi/ranks.c in place of ranks.c.

MPICC        ?= mpicc
CELLMATE_MPI := out/bin/cellmate-mpi
MPI_RANKS    := gen/cluster/mpi/ranks

# As system headers, MPI's are spared the project's warnings.
MPI_INCLUDES = $(patsubst -I%,-isystem %,$(shell $(MPICC) --showme:compile))

.PHONY: mpi
mpi: $(CELLMATE_MPI) ## build out/bin/cellmate-mpi, for boards on several machines (Open MPI)

$(CELLMATE_MPI): $(filter-out out/obj/gen/cluster/ranks.o,$(OBJECTS)) out/obj/$(MPI_RANKS).o out/obj/embedded.o
	@mkdir -p $(@D)
	@echo "linking $@"
	@$(MPICC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

out/obj/$(MPI_RANKS).o out/lint/$(MPI_RANKS).ok: CPPFLAGS += $(MPI_INCLUDES)

OTHER_C_FILES += $(MPI_RANKS).c

-include $(wildcard out/obj/$(MPI_RANKS).d out/lint/$(MPI_RANKS).d)
