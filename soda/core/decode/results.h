/* Where a result's slots and details lie.
 *
 * The structs of release 1 cannot grow, as programs have their sizes compiled in. So every later field is in a struct
 * of details, which the core lays out itself: just before the slots is a header that leads to all of them. */
#ifndef SODA_RESULTS_H
#define SODA_RESULTS_H

#include "../base/arena.h"
#include "../model/manifest.h"

typedef struct {
  soda_result_details details;
  /* A call is made when it is asked for, and needs these. */
  soda_datetime now; /* all zeros if there is none */
  uint32_t prefer;
  int is_answer;                   /* the sentence was taken as the answer that `expect` asks for */
  soda_slot_details *slot_details; /* [tokens] */
  soda_slot slots[];               /* [tokens]: what soda_result.slots points to */
} soda_result_memory;

/* All that a result points to in the workspace is here, so that the rest may serve another sentence. */
typedef struct {
  soda_result_memory *memory;
  soda_slot_details *slot_details;
  char *texts; /* [tokens, the size of a typed value's text], if the model has intervals or recurrences */
} soda_result_layout;

static inline soda_result_layout soda_take_result(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  soda_result_layout layout;
  layout.memory = soda_take(arena, sizeof(soda_result_memory) + tokens * sizeof(soda_slot));
  layout.slot_details = SODA_TAKE(arena, soda_slot_details, tokens);
#ifdef SODA_NO_RESOLVE
  (void)manifest;
  layout.texts = NULL;
#else
  int has_long_values = manifest->kinds >> SODA_KIND_INTERVAL != 0;
  layout.texts = soda_take(arena, has_long_values ? tokens * sizeof((soda_typed_value *)0)->text : 0);
#endif
  return layout;
}

/* The most that the results of a sentence take, with those of its further commands. */
size_t soda_results_size(const soda_manifest *manifest, size_t tokens);

/* Of a result whose `slots` are not NULL. */
static inline const soda_result_memory *soda_memory_of(const soda_result *result) {
  return (const void *)((const char *)result->slots - offsetof(soda_result_memory, slots));
}

/* Makes `result` an empty one in that memory. */
soda_result_memory *soda_begin_result(soda_result_layout layout, size_t tokens, soda_result *result);

/* Makes them the `then` of `first`, but for those that add nothing. */
void soda_add_further_commands(soda_result *first, soda_result *then, size_t count);

#endif
