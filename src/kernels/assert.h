/* Preconditions and invariants, checked only in builds with -DSIEVE_ASSERTS: tests and fuzzing. */
#ifndef SIEVE_ASSERT_H
#define SIEVE_ASSERT_H

#ifdef SIEVE_ASSERTS
#include <assert.h>
#define SIEVE_ASSERT(condition) assert(condition)
#else
#define SIEVE_ASSERT(condition) ((void)0)
#endif

#endif
