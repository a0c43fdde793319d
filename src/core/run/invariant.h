/* Invariants are checked in the sanitizer builds alone, since a library must not abort its host. */
#pragma once

#ifdef NQ_CHECK_INVARIANTS
#include <assert.h>
#define NQ_ASSERT(condition) assert(condition)
#else
/* The condition is compiled but never run, so a function that only it calls still counts as used.
 */
#define NQ_ASSERT(condition) ((void)(0 && (condition)))
#endif
