# The fuzzers link only in the tree that scripts/build-sanitized configures.
EXTRA_DIST += tests/fuzz

FUZZ_NAMES = $(patsubst $(top_srcdir)/tests/fuzz/fuzz-%.c,%,$(wildcard $(top_srcdir)/tests/fuzz/fuzz-*.c))

.PHONY: fuzzers
fuzzers: $(FUZZ_NAMES:%=fuzzers/%)

fuzzers/%: $(top_srcdir)/tests/fuzz/fuzz-%.c $(wildcard $(top_srcdir)/tests/*/*.h) $(PROGRAM_ARCHIVES)
	@$(MKDIR_P) fuzzers
	$(AM_V_CCLD)$(COMPILE) -fsanitize=fuzzer -o $@ $< $(LDFLAGS) $(PROGRAM_LINKING) $(PROGRAM_LIBS)
