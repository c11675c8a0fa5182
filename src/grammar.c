/* The functions of sieve_grammar.h. Each file uses only those above it. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "grammar/tokens.c"
#include "grammar/program.c"
#include "grammar/sets.c"
#include "grammar/texts.c"
#include "grammar/characters.c"
#include "grammar/bytes.c"
#include "grammar/endings.c"
#include "grammar/mask.c"
#include "grammar/api.c"
/* NOLINTEND(bugprone-suspicious-include) */
