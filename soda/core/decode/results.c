#include "results.h"

size_t soda_results_size(const soda_manifest *manifest, size_t tokens) {
  enum { PARTS = 3 }; /* of a soda_result_layout, each of which is aligned anew */
  soda_arena arena = {0};
  soda_take_result(manifest, tokens, &arena);
  size_t further = manifest->guard.network.size ? SODA_MAX_COMMANDS - 1 : 0;
  size_t each = sizeof(soda_result) + sizeof(soda_result_memory) + PARTS * SODA_ALIGNMENT;
  return arena.next + 2 * SODA_ALIGNMENT + further * each;
}

soda_result_memory *soda_begin_result(soda_result_layout layout, size_t tokens, soda_result *result) {
  layout.memory->details = (soda_result_details){.size = sizeof(soda_result_details), .token_count = tokens};
  layout.memory->slot_details = layout.slot_details;
  result->slots = layout.memory->slots;
  return layout.memory;
}

void soda_add_further_commands(soda_result *first, soda_result *then, size_t count) {
  const soda_result *last = first;
  int has_intent = !first->rejected;
  size_t kept = 0;
  for (const soda_result *next = then; next < then + count; next++) {
    /* "That was a mistake, cancel it" says one thing twice, and must not be done twice. */
    if (!next->rejected && next->intent.bytes == last->intent.bytes && !next->slot_count) continue;
    has_intent |= !next->rejected;
    then[kept] = *next;
    last = &then[kept++];
  }
  soda_result_details *details = (soda_result_details *)(uintptr_t)&soda_memory_of(first)->details;
  details->then = then;
  details->then_count = has_intent ? kept : 0; /* unrelated talk is not several commands */
}

const soda_result_details *soda_result_details_of(const soda_result *result) {
  /* A sentence without words, or a parse that failed, has put nothing in the workspace. */
  static const soda_result_details none = {.size = sizeof(soda_result_details)};
  return result && result->slots ? &soda_memory_of(result)->details : &none;
}

const soda_slot_details *soda_slot_details_of(const soda_result *result, size_t index) {
  return result && index < result->slot_count ? &soda_memory_of(result)->slot_details[index] : NULL;
}
