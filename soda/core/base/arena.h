/* Hands out the caller's workspace. The code that lays it out also measures it, by starting from address 0. */
#ifndef SODA_ARENA_H
#define SODA_ARENA_H

#include <stddef.h>
#include <stdint.h>

#include "compiler.h"

#define SODA_ALIGNMENT 64

typedef struct {
  uintptr_t next;
} soda_arena;

SODA_SHARED void *soda_take(soda_arena *arena, size_t bytes) {
  uintptr_t start = (arena->next + SODA_ALIGNMENT - 1) & ~(uintptr_t)(SODA_ALIGNMENT - 1);
  arena->next = start + bytes;
  return (void *)start;
}

#define SODA_TAKE(arena, type, count) ((type *)soda_take(arena, sizeof(type) * (count)))

#endif
