#include "keys.h"

uint32_t soda_without_accent(uint32_t character) {
  int is_diacritic = character >= 0x300 && character <= 0x36F;
  int is_hebrew_vowel = character >= 0x5B0 && character <= 0x5BD;
  int is_arabic_vowel = character >= 0x64B && character <= 0x652;
  if (is_diacritic || is_hebrew_vowel || is_arabic_vowel) return 0;
  /* These letters have a stroke, which no decomposition takes off. */
  switch (character) {
    case 0xF8: return 'o';
    case 0x111: return 'd';
    case 0x127: return 'h';
    case 0x142: return 'l';
    default: return character;
  }
}

static int is_ornament(uint32_t character) {
  /* Unicode's blocks from Miscellaneous Symbols to Miscellaneous Symbols and Arrows, and from Mahjong Tiles on. */
  int is_picture = (character >= 0x2600 && character < 0x2C00) || character >= 0x1F000;
  return character == '\'' || character == '-' || is_picture;
}

uint64_t soda_token_key(const char *text, soda_token token) {
  soda_word word;
  soda_fold(text, token, &word);
  int is_minus = word.characters[0] == '-' && (token.start == 0 || text[token.start - 1] == ' ');
  if (token.role == SODA_CLOSING) return 0;
  if (token.role == SODA_SYMBOL && is_ornament(word.characters[0]) && !is_minus) return 0;
  uint64_t key = 0;
  for (size_t i = 0; i < word.length; i++) {
    uint32_t character = soda_without_accent(word.characters[i]);
    if (character) key = soda_scramble_low(key ^ character);
  }
  return key;
}

uint64_t soda_extend_key(uint64_t key, uint64_t token_key) {
  return token_key ? soda_avalanche(soda_rotate(key, 1) ^ token_key) : key;
}

uint64_t soda_text_key(const char *text, size_t length) {
  uint64_t key = 0;
  size_t cursor = 0;
  for (soda_token token; soda_next_token(text, length, &cursor, &token);)
    key = soda_extend_key(key, soda_token_key(text, token));
  return key;
}
