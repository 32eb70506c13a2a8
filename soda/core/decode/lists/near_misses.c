/* Finds the entry that a text nearly is, without going through the list.
 *
 * An entry is filed under its sounds, under its consonants, and four times under its sounds with a gap in place of one
 * quarter. Slips in vowels leave the consonants as they are, and any one slip falls into one of the gaps. A long name
 * has the gaps in its consonants, which allows for both at once. Whatever a key leads to is then compared in full. */
#include "value_lists.h"

enum {
  GAPS = SODA_KEYS_OF_ENTRY - SODA_FIRST_GAP_KEY,
  LEAST_FOR_GAPS = 4,       /* sounds. The rest of fewer would be shared by too many names. */
  LEAST_CONSONANTS = 3,     /* likewise */
  LEAST_FOR_WIDER_GAPS = 8, /* which overlap, so that two swapped sounds fall into one */
  MOST_COMPARED = 64,       /* where more names are alike, none is safe to pick */
};

/* Hashes of the first and of the last sounds of a name, from none to all. */
typedef struct {
  size_t count;
  uint32_t heads[SODA_MOST_SOUNDS + 1], tails[SODA_MOST_SOUNDS + 1];
} name_ends;

enum { ALL_SOUNDS, ONLY_CONSONANTS };

static void hash_ends(const soda_sounds *name, uint32_t which, name_ends *ends) {
  uint32_t kept[SODA_MOST_SOUNDS];
  size_t count = 0;
  for (size_t i = 0; i < name->count; i++)
    if (which == ALL_SOUNDS || !soda_is_vowel(name->sounds[i])) kept[count++] = name->sounds[i];
  ends->count = count;
  ends->heads[0] = name->numbers;
  ends->tails[0] = which;
  for (size_t i = 0; i < count; i++) {
    ends->heads[i + 1] = soda_mix(ends->heads[i], kept[i]);
    ends->tails[i + 1] = soda_mix(ends->tails[i], kept[count - 1 - i]);
  }
}

static uint32_t whole_hash(const name_ends *ends) { return soda_mix(ends->heads[ends->count], ends->tails[0]); }

/* Of the ends that a name of `length` has around a gap. `length` is at most one more than that of `ends`. */
static uint32_t gap_hash(const name_ends *ends, size_t length, size_t gap) {
  size_t end = (gap + 1) * length / GAPS + (length >= LEAST_FOR_WIDER_GAPS && gap + 1 < GAPS);
  return soda_mix(soda_mix(ends->heads[gap * length / GAPS], (uint32_t)length), ends->tails[length - end]);
}

void soda_file_by_sound(soda_values *values, soda_listed *entry) {
  soda_sounds name;
  name_ends sounds, consonants;
  if (!soda_sound_out(soda_listed_text(values, entry), &name)) return;
  hash_ends(&name, ALL_SOUNDS, &sounds);
  hash_ends(&name, ONLY_CONSONANTS, &consonants);
  soda_file_entry(values, entry, SODA_SOUND_KEY, whole_hash(&sounds));
  if (consonants.count >= LEAST_CONSONANTS) soda_file_entry(values, entry, SODA_CONSONANT_KEY, whole_hash(&consonants));
  const name_ends *gapped = consonants.count >= SODA_LONG_NAME_CONSONANTS ? &consonants : &sounds;
  for (size_t gap = 0; gap < GAPS && sounds.count >= LEAST_FOR_GAPS; gap++)
    soda_file_entry(values, entry, SODA_FIRST_GAP_KEY + gap, gap_hash(gapped, gapped->count, gap));
}

typedef struct {
  const soda_values *values;
  const soda_few_slots *families;
  size_t compared;
  soda_sounds said;
  const soda_listed *nearest;
  soda_nearness distance;
  int is_safe; /* its slips are unlikely to make another name */
  int is_tied; /* another value is as near */
} near_search;

static int is_wanted(const near_search *search, const soda_listed *entry) {
  for (size_t i = 0; i < search->families->count; i++)
    if (search->families->members[i] == entry->family) return entry != search->nearest;
  return 0;
}

/* Two spellings of one value are no rivals, nor is one name in two lists. */
static int are_rivals(const soda_values *values, const soda_listed *one, const soda_listed *other) {
  return one->key != other->key && !soda_same_strings(soda_listed_value(values, one), soda_listed_value(values, other));
}

static void compare_filed(near_search *search, uint32_t hash) {
  const soda_values *values = search->values;
  uint32_t link = 0;
  for (const soda_listed *entry; search->compared <= MOST_COMPARED && (entry = soda_next_filed(values, hash, &link));) {
    if (!is_wanted(search, entry)) continue;
    search->compared++;
    soda_sounds listed;
    if (!soda_sound_out(soda_listed_text(values, entry), &listed)) continue;
    soda_nearness distance = soda_compare_names(&search->said, &listed, 0);
    if (distance == SODA_FAR || distance > search->distance) continue;
    if (distance < search->distance) {
      search->nearest = entry;
      search->distance = distance;
      search->is_safe = search->is_tied = 0;
    }
    search->is_safe |= soda_compare_names(&search->said, &listed, 1) == distance;
    search->is_tied |= are_rivals(values, entry, search->nearest);
  }
}

/* With the entries that are a sound shorter, as long, or a sound longer. */
static void compare_gapped(near_search *search, const name_ends *name, size_t least_length) {
  for (size_t length = name->count ? name->count - 1 : 0; length <= name->count + 1; length++)
    for (size_t gap = 0; gap < GAPS && length >= least_length; gap++)
      compare_filed(search, gap_hash(name, length, gap));
}

const soda_listed *soda_find_near(const soda_values *values, const soda_few_slots *families, soda_string text,
                                  soda_nearness *distance) {
  near_search search = {.values = values, .families = families, .distance = SODA_FAR};
  name_ends sounds, consonants;
  if (!soda_sound_out(text, &search.said)) return NULL;
  hash_ends(&search.said, ALL_SOUNDS, &sounds);
  compare_filed(&search, whole_hash(&sounds));
  if (search.distance > SODA_SAME_SOUNDS) {
    hash_ends(&search.said, ONLY_CONSONANTS, &consonants);
    compare_filed(&search, whole_hash(&consonants));
    compare_gapped(&search, &consonants, SODA_LONG_NAME_CONSONANTS);
    if (consonants.count <= SODA_LONG_NAME_CONSONANTS) compare_gapped(&search, &sounds, LEAST_FOR_GAPS);
  }
  if (!search.is_safe || search.is_tied || search.compared > MOST_COMPARED) return NULL;
  *distance = search.distance;
  return search.nearest;
}
