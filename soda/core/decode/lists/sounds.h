/* A name as it sounds, by which a recogniser's near miss finds its entry. No file stores these, so the rules may
 * change. */
#ifndef SODA_SOUNDS_H
#define SODA_SOUNDS_H

#include "../../soda.h"

/* A name with more letters is found only by an exact mention. */
enum { SODA_MOST_SOUNDS = 48 };

typedef struct {
  uint32_t numbers;  /* a hash of the digits, numerals and signs, in which a near miss may not differ */
  uint32_t spelling; /* a hash of the letters, without the spaces */
  size_t count;
  uint32_t sounds[SODA_MOST_SOUNDS]; /* a character for each, the same for letters that sound alike */
  uint8_t words[SODA_MOST_SOUNDS];   /* which word each is in */
} soda_sounds;

static inline uint32_t soda_mix(uint32_t hash, uint32_t number) {
  hash = (hash + number + 1) * 0x9E3779B1u; /* 2^32 over the golden ratio, which spreads small numbers evenly */
  return hash ^ hash >> 15;
}

/* ---- sounds.c ---- */

/* From valid UTF-8. Gives 0 if it has no letters, or too many. */
int soda_sound_out(soda_string text, soda_sounds *name);

int soda_is_vowel(uint32_t sound);

/* ---- nearness.c ---- */

typedef enum { SODA_SAME_LETTERS, SODA_SAME_SOUNDS, SODA_ONE_SLIP, SODA_TWO_SLIPS, SODA_FAR } soda_nearness;

/* From this many consonants on, one of two slips may be in a consonant. */
enum { SODA_LONG_NAME_CONSONANTS = 8 };

/* A slip is a sound that is lost, added, changed, or swapped with the next. With `is_strict`, only the slips count
 * that are unlikely to make another name. */
soda_nearness soda_compare_names(const soda_sounds *said, const soda_sounds *listed, int is_strict);

#endif
