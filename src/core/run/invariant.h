/* Invariants are checked in the sanitizer builds alone, since a library must not abort its host. */
#pragma once

#ifdef NQ_CHECK_INVARIANTS
#include <assert.h>
#define NQ_ASSERT(condition) assert(condition)
#else
#define NQ_ASSERT(condition) ((void)sizeof(condition))
#endif
