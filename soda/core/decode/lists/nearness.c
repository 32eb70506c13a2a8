/* How near two names are. One changed sound makes another name of a short word, as "Dan" of "Don", and seldom of a long
 * one. So each kind of slip needs a word of some length. */
#include "../../base/arithmetic.h"
#include "sounds.h"

/* The least length of a word, in letters. */
enum {
  FOR_ANY_SLIP = 4, /* and the rest of the name must make up the lengths below */
  FOR_INNER_SLIP = 5,
  FOR_CHANGED_CONSONANT = 6, /* "Maria" is not "Marta" */
  FOR_LAST_SOUND = 6,        /* nor "Marian" */
  FOR_TWO_SLIPS = 7,
  FOR_FIRST_SOUND = 8, /* "Kristin" is not "Tristin" */
};

/* A place in a name. */
typedef struct {
  const soda_sounds *name;
  size_t at;
} sound_place;

/* Gives 0 past the end. */
static uint32_t sound_at(sound_place place, size_t ahead) {
  return place.at + ahead < place.name->count ? place.name->sounds[place.at + ahead] : 0;
}

static int starts_word(sound_place place) {
  const uint8_t *words = place.name->words;
  return !place.at || place.at >= place.name->count || words[place.at] != words[place.at - 1];
}

/* A Han character or a Korean syllable counts as a letter and a half. */
static size_t length_of_word(sound_place place) {
  enum { FIRST_JAMO = 0x1100, FIRST_VOWEL_JAMO = 0x1160, LAST_JAMO = 0x11FF, FIRST_HAN = 0x3400 };
  size_t halves = 0;
  for (size_t i = 0; i < place.name->count; i++) {
    uint32_t sound = place.name->sounds[i];
    if (place.name->words[i] != place.name->words[place.at]) continue;
    int is_jamo = sound >= FIRST_JAMO && sound <= LAST_JAMO;
    if (!is_jamo || sound < FIRST_VOWEL_JAMO) halves += is_jamo || sound >= FIRST_HAN ? 3 : 2;
  }
  return halves / 2;
}

/* A slip takes this many sounds of what was said, and of what is listed. */
typedef struct {
  uint8_t said, listed;
} slip;

static size_t length_for_sound(sound_place place, int is_changed) {
  uint32_t sound = sound_at(place, 0);
  if (starts_word(place)) return FOR_FIRST_SOUND;
  int is_plural = sound == 's' && !is_changed && !soda_is_vowel(place.name->sounds[place.at - 1]);
  place.at++;
  /* A last vowel tells a woman's name from a man's, however long: "Francesca" and "Francesco". */
  int is_a_or_o = sound == 'a' || sound == 'o' || sound == 0x430 || sound == 0x3B1;
  if (starts_word(place) && !is_plural) return is_a_or_o ? SIZE_MAX : FOR_LAST_SOUND;
  return is_changed && !soda_is_vowel(sound) ? FOR_CHANGED_CONSONANT : FOR_INNER_SLIP;
}

static int keeps_name(sound_place said, sound_place listed, slip taken) {
  enum { LETTERS_FOR_ONE = 4, MOST_FROM_OTHER_WORDS = 2 };
  int is_changed = taken.said == 1 && taken.listed == 1;
  size_t needed = taken.said ? length_for_sound(said, is_changed) : 0;
  if (taken.listed) {
    size_t for_listed = length_for_sound(listed, is_changed);
    needed = SODA_MAX(needed, for_listed);
  } else {
    if (length_of_word(said) < FOR_ANY_SLIP - 1) return 0; /* "Kitchen B" */
    /* An added sound belongs to the word before it, unless it starts one. */
    if (listed.at == listed.name->count || (listed.at && !starts_word(said))) listed.at--;
  }
  size_t length = length_of_word(listed), others = 0;
  for (size_t i = 0; i < listed.name->count; i++)
    others += listed.name->words[i] != listed.name->words[listed.at];
  return length >= FOR_ANY_SLIP && length + SODA_MIN(others / LETTERS_FOR_ONE, MOST_FROM_OTHER_WORDS) >= needed;
}

/* Whether the rest of the two names is the same, but for that many slips, and that many of them in consonants. */
static int match_rest(sound_place said, sound_place listed, int slips, int in_consonants, int is_strict) {
  static const slip kinds[] = {{1, 1}, {1, 0}, {0, 1}, {2, 2}};
  for (; sound_at(said, 0) == sound_at(listed, 0); said.at++, listed.at++)
    if (!sound_at(said, 0)) return 1;
  uint32_t one = sound_at(said, 0), other = sound_at(listed, 0);
  for (const slip *kind = kinds; slips && kind < kinds + sizeof kinds / sizeof *kinds; kind++) {
    if ((kind->said && !one) || (kind->listed && !other)) continue;
    if (kind->said == 2 && (one != sound_at(listed, 1) || other != sound_at(said, 1))) continue;
    int left = in_consonants - ((kind->said && !soda_is_vowel(one)) || (kind->listed && !soda_is_vowel(other)));
    if (left < 0 || (is_strict && !keeps_name(said, listed, *kind))) continue;
    sound_place said_rest = {said.name, said.at + kind->said}, listed_rest = {listed.name, listed.at + kind->listed};
    if (match_rest(said_rest, listed_rest, slips - 1, left, is_strict)) return 1;
  }
  return 0;
}

soda_nearness soda_compare_names(const soda_sounds *said, const soda_sounds *listed, int is_strict) {
  sound_place one = {said, 0}, other = {listed, 0};
  if (said->numbers != listed->numbers) return SODA_FAR;
  if (match_rest(one, other, 0, 0, is_strict))
    return said->spelling == listed->spelling ? SODA_SAME_LETTERS : SODA_SAME_SOUNDS;
  if (match_rest(one, other, 1, 1, is_strict)) return SODA_ONE_SLIP;
  if (listed->count < FOR_TWO_SLIPS) return SODA_FAR;
  size_t consonants = 0;
  for (size_t i = 0; i < listed->count; i++)
    consonants += !soda_is_vowel(listed->sounds[i]);
  return match_rest(one, other, 2, consonants >= SODA_LONG_NAME_CONSONANTS, is_strict) ? SODA_TWO_SLIPS : SODA_FAR;
}
