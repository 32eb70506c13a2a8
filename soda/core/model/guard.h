/* The guard: a second, small network, which the core runs for every backend. It knows nothing of the app's intents, but
 * tells where commands begin, how each is meant, and which words are ruled out. */
#ifndef SODA_GUARD_H
#define SODA_GUARD_H

#include "../engine/network.h"

/* Its scores for a token. Each of the first three says yes if it is above 0. */
enum {
  SODA_BEGINS_COMMAND,
  SODA_JOINS_COMMANDS,
  SODA_IS_RULED_OUT,
  SODA_FIRST_MOOD,
  SODA_MOODS = 5, /* as soda/model/guard.py lists them */
  SODA_GUARD_SCORES = SODA_FIRST_MOOD + SODA_MOODS
};

typedef float soda_guard_row[SODA_ROW_BLOCK];

typedef struct {
  soda_network network;        /* of size 0 if the model has no guard */
  const uint8_t *barred_moods; /* [intents]: a bit for each mood in which the intent is not meant */
  const uint8_t *may_negate;   /* [slots]: 0 for a slot that itself means "without", whose words are no exception */
} soda_guard;

#endif
