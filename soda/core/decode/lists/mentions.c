/* Finds the listed values that a sentence mentions, and makes each a span.
 *
 * Words may match a value by chance: "will" is a contact, and "Love" is a track. So the network first tags the sentence
 * alone. A mention then has a cost, which is the score that its tags would lose against those. A longer mention is less
 * likely to be chance, and may cost more. */
#include "../../base/arithmetic.h"
#include "../keys.h"
#include "../steps.h"
#include "value_lists.h"

/* What a mention may cost, in the model's `listed_bonus`. They were chosen on lines of SNIPS outside its test split. */
#define SODA_LEAST_COST 0.4f
#define SODA_COST_PER_LETTER 0.25f
#define SODA_COST_PER_NEAR_LETTER 0.15f
/* It may cost this many times as much if the command would else lack its slot. */
#define SODA_VACANCY_FACTOR 2.0f
/* And more again, if it is one word with a capital. */
#define SODA_CAPITAL_FACTOR 3.0f
/* Cutting a word off a span costs this many times its score, as what is left would be a wrong value. A word that is
 * further off costs less, as it may start a span of its own. */
#define SODA_CUTTING_FACTOR 2.0f
#define SODA_FAR_CUTTING_FACTOR 0.4f

enum {
  LETTERS_OF_SYLLABLE = 2,
  DOUBTED_LETTERS = 6,    /* that do not count in one word, or in words that another slot has: "the album" */
  NEAR_MISS_HANDICAP = 3, /* letters by which a near miss must be longer, to win over an exact mention */
  LETTERS_AHEAD = 6,      /* that may yet make a near miss affordable */
  LONG_NEAR_MISS = 10,    /* letters, from which it is as unlikely to be chance as an exact mention */
  LONGEST_TRAINED = 12,   /* tokens of a value that the model holds */
  MOST_NEAR_SEARCHES = 16 /* beside the network's own spans. It bounds the time that a long text takes */
};

enum { NO_HELP, SOME_HELP, FULL_HELP };
/* The bonus of FULL_HELP, and the penalty of a closed slot. They outweigh any network and a kept sentence's labels,
 * and are small enough to be taken back. */
#define SODA_DECISIVE_BONUS 2048.0f
#define SODA_RULED_OUT (-4096.0f)

static size_t family_of_slot(const soda_decoding *decoding, size_t slot) {
  return decoding->manifest->slots[slot].family;
}

typedef enum { NOT_LISTED, SYNONYM, LISTED_IN_TRAINING, LISTED_BY_APP } listing;

static listing listing_of(const soda_decoding *decoding, size_t slot, uint64_t key) {
  const soda_values *values = decoding->options->values;
  size_t family = family_of_slot(decoding, slot);
  if (soda_find_listed(values, family, key)) return LISTED_BY_APP;
  if (soda_is_closed(values, family) || decoding->kept) return NOT_LISTED;
  const soda_synonyms *synonyms = &decoding->manifest->synonyms;
  if (soda_find_synonym(synonyms, family + SODA_ONLY_LISTED, key)) return LISTED_IN_TRAINING;
  return soda_find_synonym(synonyms, family, key) ? SYNONYM : NOT_LISTED;
}

/* ---- What a mention costs ---- */

/* How much better the network's own tag fits a token than the better of a slot's two tags does, or than O. */
static float loss_at(const soda_decoding *decoding, size_t t, const soda_span *instead) {
  const float *row = decoding->space->crf.scores + t * decoding->space->crf.stride;
  const soda_span *choices[2] = {decoding->space->notes[t].span, instead};
  float scores[2];
  for (size_t i = 0; i < 2; i++) {
    const float *tags = choices[i] ? row + soda_begin_tag(choices[i]->slot) : NULL;
    scores[i] = tags ? SODA_MAX(tags[0], tags[1]) : row[0];
  }
  return SODA_MAX(scores[0] - scores[1], 0);
}

/* Of taking the words around `mention` out of the spans that it cuts. Those of another slot's value go for nothing. */
static float cost_of_cutting(const soda_decoding *decoding, const soda_span *mention) {
  /* A kept sentence's labels would make any cut too dear, though a closed slot cannot take them as they are. */
  if (decoding->kept && soda_is_closed(decoding->options->values, family_of_slot(decoding, mention->slot))) return 0;
  const soda_token_notes *notes = decoding->space->notes;
  const soda_span *before = notes[mention->first].span, *after = notes[mention->last].span;
  size_t last = after ? after->last : mention->last;
  float cost = 0;
  for (size_t t = before ? before->first : mention->first; t <= last; t++) {
    int is_other_value = notes[t].listed_in && notes[t].listed_in != 1 + family_of_slot(decoding, mention->slot);
    if ((t >= mention->first && t <= mention->last) || !notes[t].key || is_other_value) continue;
    int is_beside = t + 1 == mention->first || t == mention->last + 1u;
    cost += loss_at(decoding, t, NULL) * (is_beside ? SODA_CUTTING_FACTOR : SODA_FAR_CUTTING_FACTOR);
  }
  return cost;
}

static int is_tagged_as(const soda_decoding *decoding, const soda_span *span, size_t slot) {
  return span && family_of_slot(decoding, span->slot) == family_of_slot(decoding, slot);
}

/* Whether the slot has no span, but for those that the mention would replace. */
static int is_vacant(const soda_crf *crf, const soda_span *mention) {
  for (const soda_span *span = crf->spans; span < crf->spans + crf->span_count; span++)
    if (span->slot == mention->slot && (span->last < mention->first || span->first > mention->last)) return 0;
  return 1;
}

/* "Call Will", but not "Will you" or "CALL WILL". The network never sees case, so this is news to it. */
static int is_written_as_name(const soda_decoding *decoding, size_t t) {
  const soda_scored_sentence *sentence = decoding->sentence;
  if (decoding->space->notes[t].span) return 0; /* "in May" has a capital as a date too */
  soda_token token = sentence->tokens[t];
  if (!t || sentence->tokens[t - 1].role >= SODA_SYMBOL || token.end - token.start < 2) return 0;
  const char *word = sentence->text + token.start;
  return word[0] >= 'A' && word[0] <= 'Z' && word[1] >= 'a' && word[1] <= 'z';
}

/* Gives NO_HELP if it costs too much. */
static uint8_t help_for(const soda_decoding *decoding, const soda_span *mention, listing source) {
  float cost = 0;
  size_t letters = 0, words = 0;
  int has_its_slot = 0, has_other_slot = 0;
  for (size_t t = mention->first; t <= mention->last; t++) {
    const soda_token_notes *token = &decoding->space->notes[t];
    int is_its_slot = is_tagged_as(decoding, token->span, mention->slot);
    /* A synonym may have been given to every slot, so it takes no words from another. */
    if (source == SYNONYM && token->span && !is_its_slot) return NO_HELP;
    has_its_slot |= is_its_slot;
    has_other_slot |= token->span && !is_its_slot;
    letters += token->letters;
    words += token->key != 0;
    cost += loss_at(decoding, t, mention);
  }
  /* The network has learned which single words are values. */
  if (source != LISTED_BY_APP && words == 1) return NO_HELP;
  /* Where it has found a part of the value, the list knows better how long that is. */
  if (has_its_slot) cost = 0;
  int doubted = words == 1 || has_other_slot ? DOUBTED_LETTERS : 0;
  float by_length = SODA_COST_PER_LETTER * (float)((int)letters - doubted);
  float allowed = SODA_MAX(by_length, SODA_LEAST_COST);
  /* For one short word the CRF has the last say, with its transitions. */
  int is_decisive = words > 1 || has_its_slot || by_length > SODA_LEAST_COST;
  if (is_vacant(&decoding->space->crf, mention)) {
    cost /= SODA_VACANCY_FACTOR;
    if (!is_decisive && is_written_as_name(decoding, mention->first)) {
      cost /= SODA_CAPITAL_FACTOR;
      is_decisive = 1;
    }
  }
  if (cost + cost_of_cutting(decoding, mention) > allowed * decoding->manifest->head->listed_bonus) return NO_HELP;
  return is_decisive ? FULL_HELP : SOME_HELP;
}

/* ---- Finding exact mentions ---- */

static void take_notes(const soda_decoding *decoding) {
  const soda_scored_sentence *sentence = decoding->sentence;
  const soda_crf *crf = &decoding->space->crf;
  const soda_span *span = crf->spans;
  for (size_t t = 0; t < sentence->count; t++) {
    soda_token token = sentence->tokens[t];
    soda_token_notes *notes = &decoding->space->notes[t];
    *notes = (soda_token_notes){.key = soda_token_key(sentence->text, token)};
    for (size_t at = token.start; notes->key && at < token.end && notes->letters < SODA_MOST_SOUNDS; at++)
      notes->letters += (sentence->text[at] & 0xC0) != 0x80; /* the first byte of a character */
    if (token.role == SODA_SYLLABLE) notes->letters = LETTERS_OF_SYLLABLE;
    if (crf->path[t] == SODA_OUTSIDE) continue;
    notes->span = span;
    span += t == span->last;
  }
}

static uint16_t letters_in(const soda_token_notes *notes, size_t first, size_t last) {
  size_t letters = 0;
  while (first <= last)
    letters += notes[first++].letters;
  return (uint16_t)letters;
}

/* Notes the longest value of a live slot that starts at a token. */
static void find_exact_mention(const soda_decoding *decoding, size_t first) {
  const soda_crf *crf = &decoding->space->crf;
  soda_token_notes *notes = decoding->space->notes;
  uint64_t key = 0;
  size_t marked = first;
  for (size_t last = first; notes[first].key && last < crf->tokens; last++) {
    if (!notes[last].key) continue;
    key = soda_extend_key(key, notes[last].key);
    if (!soda_may_start_value(decoding->options->values, key)) {
      if (last - first >= LONGEST_TRAINED || !soda_has_synonyms(&decoding->manifest->synonyms)) return;
      if (!soda_find_synonym(&decoding->manifest->synonyms, SODA_ANY_FAMILY, key)) continue;
    }
    for (size_t i = 0; i < crf->live_count; i++) {
      if (!listing_of(decoding, crf->live[i], key)) continue;
      notes[first].mention = (soda_mention){.key = key, .last = (uint16_t)last};
      for (; marked <= last; marked++)
        if (!notes[marked].listed_in) notes[marked].listed_in = (uint16_t)(1 + family_of_slot(decoding, crf->live[i]));
    }
  }
}

static int network_agrees(const soda_decoding *decoding, const soda_span *mention) {
  const soda_span *span = decoding->space->notes[mention->first].span;
  return is_tagged_as(decoding, span, mention->slot) && span->first == mention->first && span->last == mention->last;
}

/* Gives it a rank if any slot can take it. */
static void judge_exact_mention(const soda_decoding *decoding, size_t first) {
  const soda_crf *crf = &decoding->space->crf;
  soda_mention *mention = &decoding->space->notes[first].mention;
  for (size_t i = 0; mention->key && i < crf->live_count; i++) {
    soda_span span = {.slot = crf->live[i], .first = (uint16_t)first, .last = mention->last};
    listing source = listing_of(decoding, span.slot, mention->key);
    if (!source) continue;
    int agrees = network_agrees(decoding, &span);
    uint8_t help = !agrees ? help_for(decoding, &span, source) : source == LISTED_BY_APP ? SOME_HELP : NO_HELP;
    if (!agrees && help <= mention->help) continue;
    mention->rank = NEAR_MISS_HANDICAP + letters_in(decoding->space->notes, first, mention->last);
    mention->help = help;
    if (agrees) return;
  }
}

/* ---- Finding near misses ---- */

static int is_outranked(const soda_token_notes *notes, const soda_span *span) {
  size_t rank = letters_in(notes, span->first, span->last);
  for (size_t t = 0; t <= span->last; t++)
    if (notes[t].mention.rank >= rank && notes[t].mention.last >= span->first) return 1;
  return 0;
}

static void try_near_miss(const soda_decoding *decoding, soda_span span, const soda_few_slots *families) {
  const soda_token *tokens = decoding->sentence->tokens;
  size_t start = tokens[span.first].start;
  soda_string text = {decoding->sentence->text + start, tokens[span.last].end - start};
  soda_nearness distance;
  const soda_listed *entry = soda_find_near(decoding->options->values, families, text, &distance);
  if (!entry) return;
  span.slot = entry->family;
  soda_token_notes *notes = decoding->space->notes;
  uint8_t help = network_agrees(decoding, &span) ? SOME_HELP : FULL_HELP;
  notes[span.first].mention = (soda_mention){entry->key, span.last, letters_in(notes, span.first, span.last), help};
}

/* `losses` has, for each of the `listed` slots, that of the span's tokens before its last. Adds the last one's, and
 * lists the families that can afford the span. Gives 0 if none could afford a longer one either. */
static int list_affording(const soda_decoding *decoding, soda_span span, const soda_few_slots *listed, float *losses,
                          soda_few_slots *affording) {
  float per_letter = SODA_COST_PER_NEAR_LETTER * decoding->manifest->head->listed_bonus;
  int letters = letters_in(decoding->space->notes, span.first, span.last), has_hope = 0;
  float allowed = per_letter * (float)(letters - NEAR_MISS_HANDICAP);
  affording->count = 0;
  for (size_t i = 0; i < listed->count; i++) {
    span.slot = listed->members[i];
    float cost = losses[i] += loss_at(decoding, span.last, &span);
    has_hope |= cost <= SODA_VACANCY_FACTOR * (allowed + per_letter * LETTERS_AHEAD);
    if (letters >= LONG_NEAR_MISS && is_vacant(&decoding->space->crf, &span)) cost /= SODA_VACANCY_FACTOR;
    if (network_agrees(decoding, &span) || (cost <= allowed && cost + cost_of_cutting(decoding, &span) <= allowed))
      affording->members[affording->count++] = (uint16_t)family_of_slot(decoding, span.slot);
  }
  return has_hope && letters < SODA_MOST_SOUNDS;
}

/* Searches for each run of tokens that one of the `listed` slots could afford. */
static void find_near_misses(const soda_decoding *decoding, const soda_few_slots *listed) {
  const soda_token_notes *notes = decoding->space->notes;
  size_t tokens = decoding->sentence->count, searches = 0;
  for (soda_span span = {0}; span.first < tokens; span.first++) {
    float losses[SODA_FEW_SLOTS] = {0};
    int has_hope = notes[span.first].key != 0;
    for (span.last = span.first; has_hope && span.last < tokens && span.last - span.first < SODA_MOST_SOUNDS;
         span.last++) {
      soda_few_slots affording;
      has_hope = list_affording(decoding, span, listed, losses, &affording);
      if (!affording.count || !notes[span.last].key || is_outranked(notes, &span)) continue;
      const soda_span *own = notes[span.first].span;
      int is_own = own && own->first == span.first && own->last == span.last;
      if (is_own || searches++ < MOST_NEAR_SEARCHES) try_near_miss(decoding, span, &affording);
    }
  }
}

/* ---- Changing the scores ---- */

/* Of two mentions that overlap, the longer wins, or else the earlier. */
static void drop_overlaps(soda_token_notes *notes, size_t tokens) {
  soda_mention *kept = NULL;
  for (size_t t = 0; t < tokens; t++) {
    soda_mention *mention = &notes[t].mention;
    if (!mention->rank) continue;
    if (kept && kept->last >= t) (kept->rank >= mention->rank ? mention : kept)->rank = 0;
    if (mention->rank) kept = mention;
  }
}

/* One word gets this share of the bonus. */
#define SODA_ONE_WORD_SHARE 0.75f

/* Adds `sign` times the bonuses and penalties of one slot. Gives 0 if there were none. */
static int favour_slot(const soda_decoding *decoding, size_t slot, float sign) {
  const soda_crf *crf = &decoding->space->crf;
  float elsewhere = soda_is_closed(decoding->options->values, family_of_slot(decoding, slot)) ? SODA_RULED_OUT : 0;
  int has_changed = elsewhere != 0;
  size_t end = 0; /* of the slot's last mention */
  float bonus = 0;
  for (size_t t = 0; t < crf->tokens; t++) {
    const soda_mention *mention = &decoding->space->notes[t].mention;
    float begin = elsewhere;
    /* A span that runs on past a value is not that value, and gives a token's bonus back. */
    float inside = t < end ? bonus : t == end ? elsewhere - bonus : elsewhere;
    if (mention->rank && mention->help && listing_of(decoding, slot, mention->key)) {
      bonus = mention->help == FULL_HELP ? SODA_DECISIVE_BONUS : decoding->manifest->head->listed_bonus;
      begin = mention->last > t ? bonus : SODA_ONE_WORD_SHARE * bonus;
      end = mention->last + 1u;
      has_changed = 1;
    }
    float *row = crf->scores + t * crf->stride;
    row[soda_begin_tag(slot)] += sign * begin;
    row[soda_inside_tag(slot)] += sign * inside;
  }
  return has_changed;
}

static int favour_mentions(const soda_decoding *decoding, float sign) {
  int has_changed = 0;
  for (size_t i = 0; i < decoding->space->crf.live_count; i++)
    has_changed |= favour_slot(decoding, decoding->space->crf.live[i], sign);
  return has_changed;
}

static int knows_values(const soda_decoding *decoding) {
  return decoding->options->values || soda_has_synonyms(&decoding->manifest->synonyms);
}

void soda_find_mentions(const soda_decoding *decoding) {
  soda_crf *crf = &decoding->space->crf;
  if (!knows_values(decoding) || !crf->live_count) return;
  take_notes(decoding);
  for (size_t t = 0; t < crf->tokens; t++)
    find_exact_mention(decoding, t);
  for (size_t t = 0; t < crf->tokens; t++)
    judge_exact_mention(decoding, t);
  soda_few_slots listed = {0};
  for (size_t i = 0; i < crf->live_count; i++) {
    if (soda_list_type_of(decoding->options->values, family_of_slot(decoding, crf->live[i])))
      listed.members[listed.count++] = crf->live[i];
    if (listed.count < SODA_FEW_SLOTS && i + 1 < crf->live_count) continue;
    if (listed.count) find_near_misses(decoding, &listed);
    listed.count = 0;
  }
  drop_overlaps(decoding->space->notes, crf->tokens);
  if (favour_mentions(decoding, 1)) soda_find_spans(crf);
}

void soda_forget_mentions(const soda_decoding *decoding) {
  if (knows_values(decoding)) favour_mentions(decoding, -1);
}
