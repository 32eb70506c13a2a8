/* Spells a name by its sounds. The rules are those that many languages share, and leave other letters as they are. */
#include "sounds.h"

#include "../keys.h"

static int is_one_of(const uint16_t *characters, uint32_t character) {
  while (*characters && *characters != character)
    characters++;
  return *characters != 0;
}

int soda_is_vowel(uint32_t sound) {
  /* Cyrillic a, ie, i, o, u, yeru, yu and ya; Greek alpha, epsilon, iota and omicron. */
  static const uint16_t others[] = {0x430, 0x435, 0x438, 0x43E, 0x443, 0x44B, 0x44E,
                                    0x44F, 0x3B1, 0x3B5, 0x3B9, 0x3BF, 0};
  if (sound >= 0x80) return is_one_of(others, sound);
  return sound == 'a' || sound == 'e' || sound == 'i' || sound == 'o' || sound == 'u';
}

/* "Rocky II" is not "Rocky III", though a doubled letter sounds like one. */
static int is_numeral(const soda_word *word) {
  /* The Han digits, ten, hundred and thousand; then east, west, south, north, up, down, left and right, which tell
   * places apart as numbers do. */
  static const uint16_t han[] = {0x3007, 0x4E00, 0x4E8C, 0x4E09, 0x56DB, 0x4E94, 0x516D, 0x4E03,
                                 0x516B, 0x4E5D, 0x5341, 0x767E, 0x5343, 0x4E1C, 0x6771, 0x897F,
                                 0x5357, 0x5317, 0x4E0A, 0x4E0B, 0x5DE6, 0x53F3, 0};
  if (word->characters[0] >= han[0]) return is_one_of(han, word->characters[0]);
  for (size_t i = 0; i < word->length; i++)
    if (word->characters[i] != 'i' && word->characters[i] != 'v' && word->characters[i] != 'x') return 0;
  return 1;
}

/* Fills `name` with letters in place of sounds. */
static int spell_out(soda_string text, soda_sounds *name) {
  name->numbers = name->spelling = 0;
  name->count = 0;
  uint8_t word_index = 0;
  size_t cursor = 0, last_end = 0;
  for (soda_token token; soda_next_token(text.bytes, text.length, &cursor, &token); last_end = token.end) {
    soda_word word;
    soda_fold(text.bytes, token, &word);
    word_index += token.start != last_end || word.characters[0] == '-';
    int has_letters = token.role == SODA_LETTER || token.role == SODA_SYLLABLE;
    if (!has_letters || is_numeral(&word)) {
      uint64_t key = soda_token_key(text.bytes, token);
      if (key) name->numbers = soda_mix(name->numbers, (uint32_t)(key >> 32));
      continue;
    }
    for (size_t i = 0; i < word.length; i++) {
      uint32_t letter = word.characters[i] < 0x80 ? word.characters[i] : soda_without_accent(word.characters[i]);
      if (!letter) continue;
      if (name->count == SODA_MOST_SOUNDS) return 0;
      name->spelling = soda_mix(name->spelling, letter);
      name->words[name->count] = word_index;
      name->sounds[name->count++] = letter;
    }
  }
  return 1;
}

/* Gives 0 for a letter that is not heard. */
static uint32_t sound_beyond_latin(uint32_t letter) {
  enum { FIRST_KATAKANA = 0x30A1, LAST_KATAKANA = 0x30F6, TO_HIRAGANA = 0x60 };
  static const uint16_t alike[][2] = {
      {0x3B7, 0x3B9}, {0x3C5, 0x3B9}, {0x3C9, 0x3BF}, /* Greek eta and upsilon are iota, and omega is omicron */
      {0x44A, 0},     {0x44C, 0},     {0x44D, 0x435}, /* the Cyrillic hard and soft signs; e is ie */
      {0x629, 0x647}, {0x649, 0x64A},                 /* Arabic teh marbuta is heh, and alef maksura is yeh */
      {0x653, 0},     {0x654, 0},     {0x655, 0},     /* madda and hamza, which writers often leave out */
      {0x3063, 0},    {0x30FC, 0},                    /* the kana that lengthen a consonant, and a vowel */
  };
  if (letter >= FIRST_KATAKANA && letter <= LAST_KATAKANA) letter -= TO_HIRAGANA;
  for (size_t i = 0; i < sizeof alike / sizeof *alike; i++)
    if (alike[i][0] == letter) return alike[i][1];
  return letter;
}

/* `before` is the last sound of the word so far, and `next` its next letter. Either may be 0. */
static uint32_t sound_of(uint32_t before, uint32_t letter, uint32_t next) {
  if (letter >= 0x80) return sound_beyond_latin(letter);
  if (next == 'y') next = 'i';
  if (letter == 'c' && next != 'h') return next == 'e' || next == 'i' ? 's' : 'k';
  if (letter == 'p' && next == 'h') return 'f';
  if (letter == 'h' && (before == 'f' || (soda_is_vowel(before) && !soda_is_vowel(next)))) return 0; /* "John" */
  if (letter == 'q') return 'k';
  if (letter == 'y') return 'i';
  return letter == 'z' ? 's' : letter;
}

/* The letter `ahead` of the one at `at`, or 0 past the end of its word. */
static uint32_t letter_ahead(const soda_sounds *letters, size_t at, size_t ahead) {
  int is_in_word = at + ahead < letters->count && letters->words[at + ahead] == letters->words[at];
  return is_in_word ? letters->sounds[at + ahead] : 0;
}

/* A doubled consonant is one sound. */
static void add_sound(soda_sounds *name, uint32_t sound, uint8_t word, int may_be_doubled) {
  enum { FIRST_KANA = 0x3040 }; /* from here on, a character is a whole syllable */
  if (!sound || name->count == SODA_MOST_SOUNDS) return;
  int is_repeated = name->count && name->sounds[name->count - 1] == sound;
  if (is_repeated && may_be_doubled && sound < FIRST_KANA && !soda_is_vowel(sound)) return;
  name->words[name->count] = word;
  name->sounds[name->count++] = sound;
}

/* Most letters are their own sound, and need none of the rules. */
static int is_plain(const soda_sounds *letters, size_t at, const soda_sounds *so_far) {
  enum { RULED = 1 << ('c' - 'a') | 1 << ('h' - 'a') | 3 << ('p' - 'a') | 7 << ('x' - 'a') }; /* c, h, p, q, x, y, z */
  uint32_t letter = letters->sounds[at];
  if (letter - 'a' > 'z' - 'a' || RULED >> (letter - 'a') & 1) return 0;
  int is_doubled = at + 1 < letters->count && letters->sounds[at + 1] == letter;
  return !is_doubled && (!so_far->count || so_far->sounds[so_far->count - 1] != letter);
}

int soda_sound_out(soda_string text, soda_sounds *name) {
  soda_sounds letters;
  if (!spell_out(text, &letters)) return 0;
  name->numbers = letters.numbers;
  name->spelling = letters.spelling;
  name->count = 0;
  for (size_t at = 0; at < letters.count; at++) {
    uint8_t word = letters.words[at];
    uint32_t letter = letters.sounds[at];
    if (name->count == SODA_MOST_SOUNDS) return 0;
    if (is_plain(&letters, at, name)) {
      name->words[name->count] = word;
      name->sounds[name->count++] = letter;
      continue;
    }
    uint32_t next = letter_ahead(&letters, at, 1), third = letter_ahead(&letters, at, 2);
    uint32_t before = name->count && name->words[name->count - 1] == word ? name->sounds[name->count - 1] : 0;
    int is_alone = !next && (!at || letters.words[at - 1] != word); /* as in "Room C", where it is said by its name */
    if (letter == 'c' && next == 'h' && (third == 'r' || third == 'l')) { /* "Chris" */
      letter = 'k';
      at++;
    } else if (letter == next && third == 'e' && !letter_ahead(&letters, at, 3) &&
               !soda_is_vowel(letter)) { /* "Anne" */
      at += 2;
    } else if (letter == 'x' && before) {
      add_sound(name, 'k', word, 1);
      letter = 's';
    }
    add_sound(name, is_alone ? letter : sound_of(before, letter, next), word, !is_alone);
  }
  return name->count != 0;
}
