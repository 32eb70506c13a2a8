/* What the core asks of a compiler beyond C11. */
#ifndef SODA_COMPILER_H
#define SODA_COMPILER_H

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Models are read in place, which needs a little-endian processor"
#endif

#if defined(__GNUC__) || defined(__clang__)
#define SODA_GNU
#define SODA_INLINE static inline __attribute__((always_inline, unused))
#define SODA_APART static __attribute__((noinline))
#define SODA_SHARED static __attribute__((noinline, unused)) /* for a header's function that many places call */
#define SODA_MAY_ALIAS __attribute__((may_alias))
#define SODA_FOR_TARGET(features) __attribute__((target(features)))
#define SODA_COPY __builtin_memcpy
#define SODA_FILL __builtin_memset
#else
#include <string.h>
#define SODA_INLINE static inline
#define SODA_APART static
#define SODA_SHARED static inline
#define SODA_MAY_ALIAS
#define SODA_FOR_TARGET(features)
#define SODA_COPY memcpy
#define SODA_FILL memset
#endif

/* Before a loop of at most 16 turns, whose arrays must live in registers. */
#if defined(__clang__)
#define SODA_UNROLLED _Pragma("clang loop unroll(full)")
#elif defined(__GNUC__)
#define SODA_UNROLLED _Pragma("GCC unroll 16")
#else
#define SODA_UNROLLED
#endif

/* Before such a loop, if it should become vectors. clang makes those from the unrolled loop, and GCC only from a loop.
 */
#if defined(__clang__)
#define SODA_AS_VECTORS SODA_UNROLLED
#elif defined(__GNUC__)
#define SODA_AS_VECTORS _Pragma("GCC unroll 1")
#else
#define SODA_AS_VECTORS
#endif

/* Before a loop that is short or rare, and so not worth the room that a vectorized copy takes. */
#if defined(__clang__)
#define SODA_COMPACT _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define SODA_COMPACT
#endif

/* Before a loop that is worth vectorizing, but has too few turns for several vectors at once. */
#if defined(__clang__)
#define SODA_NOT_UNROLLED _Pragma("clang loop unroll(disable) interleave(disable)")
#else
#define SODA_NOT_UNROLLED
#endif

/* Around code that takes little of a parse's time, and so should take little room. */
#if defined(__clang__)
#define SODA_BEGIN_SMALL _Pragma("clang attribute push(__attribute__((minsize)), apply_to = function)")
#define SODA_END_SMALL _Pragma("clang attribute pop")
#else
#define SODA_BEGIN_SMALL
#define SODA_END_SMALL
#endif

/* A fused multiply-add rounds once, and would change the bits. soda.c sees to GCC. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
